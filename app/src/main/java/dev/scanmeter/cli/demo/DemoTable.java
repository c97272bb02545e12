package dev.scanmeter.cli.demo;

import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The blocks of {@code app_events}: partitioned by day, clustered by store, and nearly all payload. */
final class DemoTable {
    static final LocalDate LAST_DAY = LocalDate.of(2026, 10, 31);
    static final long BYTES = 230_520_668_447L;

    private static final int DAYS = 92;
    private static final List<Integer> STORE_EDGES = List.of(1, 6, 11, 17, 23, 28, 34, 39, 45);
    private static final int BLOCKS_IN_DAY = STORE_EDGES.size() - 1;
    private static final int BLOCKS = DAYS * BLOCKS_IN_DAY;
    private static final long ROWS = 190_000_000;
    private static final List<Column> NARROW_COLUMNS = List.of(
            new Column("event_date", 4),
            new Column("event_id", 8),
            new Column("event_time", 8),
            new Column("store_id", 4),
            new Column("user_id", 8),
            new Column("event_type", 9),
            new Column("amount", 8));

    private record Column(String name, int bytesInRow) {}

    private DemoTable() {}

    static String csv(Random random) {
        long[] weights = LongStream.generate(() -> 800 + random.nextInt(400))
                .limit(BLOCKS)
                .toArray();
        long[] rows = shares(ROWS, weights);
        long narrowBytes =
                ROWS * NARROW_COLUMNS.stream().mapToInt(Column::bytesInRow).sum();
        long[] payload = shares(BYTES - narrowBytes, weights);
        StringBuilder csv = new StringBuilder("event_date,block_id,rows,min_store_id,max_store_id");
        NARROW_COLUMNS.forEach(column -> csv.append(",bytes_").append(column.name()));
        csv.append(",bytes_payload\n");
        for (int day = 0; day < DAYS; day++) {
            int[] edges = storeEdges(random);
            for (int inDay = 0; inDay < BLOCKS_IN_DAY; inDay++) {
                int block = day * BLOCKS_IN_DAY + inDay;
                csv.append(LAST_DAY.minusDays(DAYS - 1L - day))
                        .append(cells(LongStream.of(inDay + 1L, rows[block], edges[inDay], edges[inDay + 1])))
                        .append(cells(NARROW_COLUMNS.stream().mapToLong(column -> rows[block] * column.bytesInRow())))
                        .append(cells(LongStream.of(payload[block])))
                        .append('\n');
            }
        }
        return csv.toString();
    }

    /** Rows are sorted by store and then cut, so neighbouring blocks share the store at their edge. */
    private static int[] storeEdges(Random random) {
        return IntStream.rangeClosed(0, BLOCKS_IN_DAY)
                .map(edge -> STORE_EDGES.get(edge)
                        + (edge % BLOCKS_IN_DAY == 0 ? 0 : random.nextInt(2) + random.nextInt(2) - 1))
                .toArray();
    }

    /** Whole shares in proportion to the weights, which add up to exactly the total. */
    private static long[] shares(long total, long[] weights) {
        long allWeights = LongStream.of(weights).sum();
        long[] shares = LongStream.of(weights)
                .map(weight -> total * weight / allWeights)
                .toArray();
        shares[0] += total - LongStream.of(shares).sum();
        return shares;
    }

    private static String cells(LongStream figures) {
        return figures.mapToObj(figure -> "," + figure).collect(Collectors.joining());
    }
}
