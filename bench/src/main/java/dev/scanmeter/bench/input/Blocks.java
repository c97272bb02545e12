package dev.scanmeter.bench.input;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.SplittableRandom;

/** Writes the blocks CSV of a table like the demo's: partitioned by day, and clustered by store. */
public final class Blocks {
    public static final LocalDate LAST_DAY = LocalDate.of(2026, 10, 31);
    public static final int STORES = 10_000;

    private static final String HEADER = "event_date,block_id,rows,min_store_id,max_store_id,bytes_event_date,"
            + "bytes_event_id,bytes_event_time,bytes_store_id,bytes_user_id,bytes_event_type,bytes_amount,bytes_payload\n";
    private static final int[] BYTES_A_ROW = {4, 8, 8, 4, 8, 9, 8, 1100};

    private Blocks() {}

    /** The blocks are spread evenly over the days. Neighbours share the store at which they meet. */
    public static Path write(Path file, int days, int blocks) throws IOException {
        SplittableRandom random = new SplittableRandom(blocks);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(HEADER);
            for (int day = 0; day < days; day++) {
                String date = LAST_DAY.minusDays(days - 1L - day).toString();
                long first = (long) blocks * day / days;
                long count = blocks * (day + 1L) / days - first;
                for (int block = 0; block < count; block++) {
                    long rows = random.nextInt(200_000, 300_000);
                    StringBuilder line = new StringBuilder(date + "," + (first + block) + "," + rows + ","
                            + (1 + STORES * (long) block / count) + "," + (1 + STORES * (block + 1L) / count));
                    for (int width : BYTES_A_ROW) {
                        line.append(',').append(rows * width);
                    }
                    out.append(line).append('\n');
                }
            }
        }
        return file;
    }
}
