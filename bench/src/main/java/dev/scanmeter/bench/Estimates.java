package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Blocks;
import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Stopwatch;
import dev.scanmeter.bench.rig.Table;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.WarehouseSettings;
import dev.scanmeter.cost.Coster;
import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.table.Catalog;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * One estimate, from the SQL's text to its bytes and price, against a prepared statement in DuckDB that only sums the
 * same blocks. Every query has literals of its own, so no cost comes from a cache.
 */
final class Estimates {
    private static final int DAYS = 3650;
    private static final int COMPARED = 20;
    private static final List<Shape> SHAPES = List.of(
            new Shape("30 days and a store", 30, 1),
            new Shape("A year", 365, 0),
            new Shape("All days and a store", DAYS, 1),
            new Shape("All days and a list of 100 stores", DAYS, 100),
            new Shape("30 days and a list of 100 stores", 30, 100));

    private record Shape(String title, int days, int stores) {}

    private record Filter(LocalDate first, LocalDate last, List<Integer> stores) {}

    private final SplittableRandom random = new SplittableRandom(1);
    private final Coster coster;
    private final Catalog catalog;
    private long queries;

    private Estimates(Configuration configuration) {
        WarehouseSettings warehouse = configuration.warehouses().get(0);
        coster = new Coster(warehouse.warehouse(), configuration.zone());
        catalog = Catalogs.load(warehouse);
    }

    static void measure(Rig rig) throws Exception {
        int count = rig.scaled(1_000_000);
        Path blocks = Blocks.write(rig.newDirectory().resolve("blocks.csv"), DAYS, count);
        Estimates estimates =
                new Estimates(Configuration.load(Configs.ofTables(rig, List.of(Configs.table("events", blocks)))));
        Table table = new Table(
                "One uncached estimate on %,d blocks, in microseconds".formatted(count),
                "Filter | Scanmeter | DuckDB | Ratio",
                "%s | %,.1f | %,.0f | %.1f");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement loading = duck.createStatement()) {
            loading.execute("CREATE TABLE blocks AS FROM read_csv('" + blocks + "')");
            for (Shape shape : SHAPES) {
                try (PreparedStatement sum = duck.prepareStatement(duckSql(shape))) {
                    estimates.compare(rig, shape, sum, table);
                }
            }
        }
    }

    private void compare(Rig rig, Shape shape, PreparedStatement sum, Table table) throws Exception {
        for (int number = 0; number < COMPARED; number++) {
            Filter filter = next(shape);
            if (estimate(filter) != sum(sum, filter)) {
                throw new IllegalStateException("Scanmeter and DuckDB differ on " + filter + ".");
            }
        }
        Stopwatch.microsEach(rig.scaled(3000), () -> estimate(next(shape)));
        Stopwatch.microsEach(rig.scaled(500), () -> sum(sum, next(shape)));
        Figure ours = new Figure();
        Figure theirs = new Figure();
        for (int round = 0; round < rig.rounds(); round++) {
            ours.add(Stopwatch.microsEach(rig.scaled(700), () -> estimate(next(shape))));
            theirs.add(Stopwatch.microsEach(rig.scaled(700), () -> sum(sum, next(shape))));
        }
        table.row(shape.title(), ours.median(), theirs.median(), theirs.median() / ours.median());
    }

    private Filter next(Shape shape) {
        LocalDate last = Blocks.LAST_DAY.minusDays(random.nextInt(DAYS - shape.days() + 1));
        return new Filter(
                last.minusDays(shape.days() - 1L),
                last,
                random.ints(shape.stores(), 1, Blocks.STORES).boxed().toList());
    }

    private long estimate(Filter filter) {
        String stores = filter.stores().stream().map(String::valueOf).collect(Collectors.joining(", "));
        String sql = "SELECT store_id, SUM(amount) FROM events WHERE event_date BETWEEN '" + filter.first() + "' AND '"
                + filter.last() + (stores.isEmpty() ? "'" : "' AND store_id IN (" + stores + ")") + " AND amount > "
                + ++queries + " GROUP BY 1";
        Run run = new Run(
                "",
                "",
                null,
                Instant.EPOCH,
                Run.Outcome.OK,
                Run.Origin.UNKNOWN,
                Run.Statement.of(sql),
                Reported.NOTHING);
        return coster.cost(run, catalog).usage().bytesScanned();
    }

    private static String duckSql(Shape shape) {
        String stores =
                String.join(" OR ", Collections.nCopies(shape.stores(), "? BETWEEN min_store_id AND max_store_id"));
        return "SELECT SUM(bytes_store_id + bytes_amount) FROM blocks WHERE event_date BETWEEN ? AND ?"
                + (stores.isEmpty() ? "" : " AND (" + stores + ")");
    }

    private static long sum(PreparedStatement sum, Filter filter) throws SQLException {
        sum.setObject(1, filter.first());
        sum.setObject(2, filter.last());
        for (int at = 0; at < filter.stores().size(); at++) {
            sum.setLong(3 + at, filter.stores().get(at));
        }
        try (ResultSet row = sum.executeQuery()) {
            return row.next() ? row.getLong(1) : 0;
        }
    }
}
