package dev.scanmeter.bench.input;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A data file of a table that is partitioned by {@code event_date}. As in a real lake, every column has bounds. */
record LakeFile(int number, LocalDate day, long rows, List<Column> columns) {
    static final int A_DAY = 100;
    private static final int A_COMMIT = 5_000;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    /** The type is as both Delta and Iceberg spell it. */
    record Column(String name, String type, int width, Object min, Object max) {}

    /** The numbers of a table's files, by the commit that adds them. */
    static List<IntStream> commits(int files) {
        return IntStream.iterate(0, first -> first < files, first -> first + A_COMMIT)
                .mapToObj(first -> IntStream.range(first, Math.min(files, first + A_COMMIT)))
                .toList();
    }

    static LakeFile of(int number) {
        SplittableRandom random = new SplittableRandom(number);
        LocalDate day = FIRST_DAY.plusDays(number / A_DAY);
        Instant start = day.atStartOfDay().toInstant(ZoneOffset.UTC).plusMillis(random.nextInt(60_000));
        long stores = Blocks.STORES / A_DAY;
        long store = number % A_DAY * stores;
        return new LakeFile(
                number,
                day,
                random.nextInt(200_000, 300_000),
                List.of(
                        new Column("event_id", "long", 8, 300_000L * number, 300_000L * number + 299_999),
                        new Column("event_time", "timestamp", 8, start, start.plusSeconds(86_000)),
                        new Column("store_id", "long", 4, store + 1, store + stores),
                        new Column("user_id", "long", 8, random.nextLong(1_000), random.nextLong(999_000, 1_000_000)),
                        new Column("event_type", "string", 9, "add_to_cart", "view"),
                        new Column(
                                "amount",
                                "double",
                                8,
                                random.nextInt(100) / 100.0,
                                random.nextInt(100, 500_000) / 100.0),
                        new Column("payload", "string", 1100, "a" + random.nextInt(), "z" + random.nextInt())));
    }

    String directory() {
        return "event_date=" + day;
    }

    String path() {
        return directory() + "/part-" + number + ".parquet";
    }

    long bytes() {
        return rows * columns.stream().mapToLong(Column::width).sum();
    }
}
