package dev.scanmeter.bench.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.SplittableRandom;
import java.util.function.Function;

/** A month's records, in order of time. One in a hundred repeats the one before it. */
public record Log(Function<Event, String> spelling, YearMonth month, int records, int tiles)
        implements Iterable<byte[]> {
    public static final YearMonth OCTOBER = YearMonth.of(2026, 10);

    private static final int REPEAT = 100;

    /** October, on 200 dashboards. */
    public Log(Function<Event, String> spelling, int records) {
        this(spelling, OCTOBER, records, Event.TILES);
    }

    /** Other runs of the same kind, a month earlier. */
    public Log before(int count) {
        return new Log(spelling, month.minusMonths(1), count, tiles);
    }

    /** Without the repeats. */
    public int runs() {
        return records - records / REPEAT;
    }

    /** Writes a line for each record, after the header if it is not empty. */
    public Path writeTo(Path file, String header) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 20)) {
            out.write((header.isEmpty() ? "" : header + "\n").getBytes(UTF_8));
            for (byte[] record : this) {
                out.write(record);
                out.write('\n');
            }
        }
        return file;
    }

    @Override
    public Iterator<byte[]> iterator() {
        SplittableRandom random = new SplittableRandom(month.getMonthValue());
        Instant start = month.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
        long millisApart = Duration.ofDays(month.lengthOfMonth()).toMillis() / records;
        return new Iterator<>() {
            private int given;
            private byte[] record = {};

            @Override
            public boolean hasNext() {
                return given < records;
            }

            @Override
            public byte[] next() {
                Instant time = start.plusMillis(millisApart * given++);
                if (given % REPEAT != 0) {
                    record = spelling.apply(Event.next(random, time, tiles)).getBytes(UTF_8);
                }
                return record;
            }
        };
    }
}
