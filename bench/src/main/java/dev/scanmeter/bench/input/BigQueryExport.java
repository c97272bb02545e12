package dev.scanmeter.bench.input;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes a dataset's DDL, and its PARTITIONS as {@code bq} prints them in JSON. A partition is an hour. */
final class BigQueryExport {
    private static final DateTimeFormatter ID = DateTimeFormatter.ofPattern("uuuuMMddHH", Locale.ROOT);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final String DDL = """
            CREATE TABLE `acme.shop.events%d` (event_id INT64, event_time TIMESTAMP, store_id INT64, user_id INT64,
              event_type STRING, amount FLOAT64, payload STRING)
            PARTITION BY TIMESTAMP_TRUNC(event_time, HOUR) CLUSTER BY store_id;
            """;
    private static final String PARTITION = """
            {"table_catalog":"acme","table_schema":"shop","table_name":"events%d","partition_id":"%s",\
            "total_rows":"%d","total_logical_bytes":"%d","last_modified_time":"%s"}""";

    private BigQueryExport() {}

    static void write(Path directory, int tables, int blocks) throws IOException {
        Files.write(
                directory.resolve("tables.sql"),
                IntStream.range(0, tables).mapToObj(DDL::formatted).toList());
        try (Writer out = Files.newBufferedWriter(directory.resolve("partitions.json"))) {
            for (int row = 0; row < tables * blocks; row++) {
                LakeFile size = LakeFile.of(row);
                LocalDateTime hour = Blocks.LAST_DAY.atStartOfDay().minusHours(row % blocks);
                out.append(row == 0 ? '[' : ',')
                        .append(PARTITION.formatted(
                                row / blocks,
                                ID.format(hour),
                                size.rows(),
                                size.bytes(),
                                TIME.format(hour.plusHours(1))));
            }
            out.append(']');
        }
    }
}
