package dev.scanmeter.cost;

import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Catalog;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Synthetic tables in which each column's size is a power of a hundred, so that a total shows what was read. */
final class Fixtures {
    static final Instant NOW = Instant.parse("2026-03-10T12:00:00Z");
    static final List<String> COLUMNS = List.of("day", "shop", "amount", "note");
    static final Snapshot SALES = daily("day", 1);
    static final Catalog CATALOG = Catalog.EMPTY
            .with("acme.sales", Instant.EPOCH, () -> SALES)
            .with("visits", Instant.EPOCH, () -> daily("DATE(day)", 1))
            .with(
                    "shops",
                    Instant.EPOCH,
                    () -> Snapshot.builder(List.of("shop", "city"), Layout.NONE)
                            .add(new Block(Value.NULL, "1", 1, List.of(0L, 0L), Map.of()))
                            .build());

    private Fixtures() {}

    /** The first ten days of March, each with a block for shops 1 to 5 and one for shops 5 to 9. */
    static Snapshot daily(String partitionBy, long scale) {
        SnapshotBuilder builder = Snapshot.builder(COLUMNS, Layout.parse(partitionBy, List.of("shop")));
        List<Long> bytes = List.of(scale, 100 * scale, 10_000 * scale, 1_000_000 * scale);
        for (int day = 1; day <= 10; day++) {
            for (int first : List.of(1, 5)) {
                Block.Bounds shops = new Block.Bounds(Value.of(first), Value.of(first + 4));
                builder.add(new Block(
                        new Value.Date(LocalDate.of(2026, 3, day)), "b" + first, 10, bytes, Map.of("shop", shops)));
            }
        }
        return builder.build();
    }

    /** Spells a total as the number of blocks read of each column: "shop=20 amount=2". */
    static String blocksByColumn(long bytes) {
        List<String> read = IntStream.range(0, COLUMNS.size())
                .mapToObj(at -> COLUMNS.get(at) + "=" + bytes / (long) Math.pow(100, at) % 100)
                .filter(column -> !column.endsWith("=0"))
                .toList();
        return read.isEmpty() ? "nothing" : String.join(" ", read);
    }

    /** The bytes that a query reads of columns, leaving out the footers that some engines add. */
    static long columnBytes(Engine engine, String sql, Catalog catalog) {
        return coster(engine).explain(sql, NOW, catalog).tables().stream()
                .flatMap(table -> table.columns().stream())
                .mapToLong(Explanation.Column::bytesRead)
                .sum();
    }

    static Coster coster(Engine engine, Rate... rates) {
        return new Coster(new Warehouse("main", engine, List.of(rates)), ZoneOffset.UTC);
    }

    static Run run(String sql) {
        return run(Run.Statement.of(sql), Run.Outcome.OK, Reported.NOTHING);
    }

    static Run run(Run.Statement statement, Run.Outcome outcome, Reported reported) {
        return new Run("r", "", null, NOW, outcome, Run.Origin.UNKNOWN, statement, reported);
    }
}
