package dev.scanmeter.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.Fingerprint;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.sql.Template;
import dev.scanmeter.sql.Views;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.Statistics;

/**
 * Runs random queries in DuckDB on all the rows, and again on only the blocks and columns that each engine is billed
 * for. {@code -Dsoundness.queries=N} sets how many are tried on each table.
 */
class SoundnessTest {
    private static final int QUERIES = Integer.getInteger("soundness.queries", 24);

    private Connection connection;

    /** The part of one table that a query is given. */
    private static final class Billed {
        private final Set<String> columns = new HashSet<>();
        private Selection blocks = Selection.NONE;
    }

    @BeforeProperty
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:duckdb:");
        execute("SET threads = 1; SET autoinstall_known_extensions = false; PRAGMA disable_optimizer");
    }

    @AfterProperty
    void disconnect() throws SQLException {
        connection.close();
    }

    @Property(seed = "3", tries = 60, shrinking = ShrinkingMode.OFF)
    void shouldGiveTheSameResultFromWhatItBills(@ForAll long seed) throws SQLException {
        Dice dice = new Dice(seed);
        RandomTable table = new RandomTable(dice);
        execute(table.definition());
        for (int round = 0; round < QUERIES; round++) {
            check(dice.seed(), dice.seed(), table.snapshot());
        }
        requireShare("skips blocks", 35);
        requireShare("leaves out columns", 90);
        requireShare("skips blocks and has rows", 15);
    }

    private void check(long shape, long literals, Snapshot table) throws SQLException {
        String reference = RandomQueries.of(shape, literals, Speaker.DUCKDB);
        Map<String, List<String>> results = new HashMap<>();
        for (Engine engine : Engine.values()) {
            String sql = RandomQueries.of(shape, literals, Speaker.of(engine));
            if (sql.contains(Speaker.INVALID)) {
                continue;
            }
            Map<String, Billed> billed = billed(sql, engine, table);
            List<String> expected = rows(over(everything(billed.keySet(), table), table, reference), results);

            assertThat(rows(over(billed, table, reference), results))
                    .as("%s on %s: %s", engine, table.layout(), sql)
                    .isEqualTo(expected);
            boolean skips = billed.values().stream().anyMatch(part -> part.blocks.count() < table.blockCount());
            Statistics.label("skips blocks").collect(skips);
            Statistics.label("skips blocks and has rows").collect(skips && !expected.isEmpty());
            Statistics.label("leaves out columns")
                    .collect(billed.values().stream().anyMatch(part -> !part.columns.containsAll(table.columns())));
        }
    }

    private static void requireShare(String label, double percent) {
        Statistics.label(label).coverage(cases -> cases.check(true).percentage(share -> share >= percent));
    }

    private static Map<String, Billed> billed(String sql, Engine engine, Snapshot table) {
        ReadRules rules = ReadRules.of(engine);
        Fingerprint fingerprint = Fingerprint.of(sql, rules.dialect());
        Template template = Template.parse(fingerprint.template(), rules.dialect(), Views.NONE);
        assertThat(template.problem()).as("%s: %s", engine, sql).isEmpty();
        Map<String, Schema> schemas = new HashMap<>();
        Map<String, Billed> billed = new TreeMap<>();
        for (String name : template.tables()) {
            schemas.put(name, table.schema());
            billed.put(name, new Billed());
        }
        Bindings bindings = new Bindings(fingerprint.literals(), Fixtures.NOW);
        for (Scan scan : template.statements(schemas).get(0).scans()) {
            TableRead read = TableRead.of(scan, table, bindings, rules);
            Billed part = billed.get(scan.table());
            part.blocks = part.blocks.or(read.blocks());
            part.columns.addAll(read.columns());
            // The metadata may answer a filter on the partition column, which DuckDB can only test on the rows.
            table.layout()
                    .partitioning()
                    .filter(key -> key.isPlain() || Speaker.of(engine) == Speaker.TRINO)
                    .filter(key -> scan.filters().stream()
                            .anyMatch(filter -> filter.columns().equals(List.of(key.column()))))
                    .ifPresent(key -> part.columns.add(key.column()));
        }
        return billed;
    }

    private static Map<String, Billed> everything(Set<String> names, Snapshot table) {
        Billed whole = new Billed();
        whole.columns.addAll(table.columns());
        whole.blocks = table.index().mightMatch(Predicate.of(true));
        return new TreeMap<>(names.stream().collect(Collectors.toMap(name -> name, name -> whole)));
    }

    private static String over(Map<String, Billed> tables, Snapshot table, String sql) {
        return tables.entrySet().stream()
                        .map(each -> each.getKey() + " AS (" + only(each.getValue(), table) + ")")
                        .collect(Collectors.joining(", ", "WITH ", " SELECT * FROM ("))
                + sql + ")";
    }

    /** A column that is left out is null, and an array of which no leaf is read is empty. */
    private static String only(Billed part, Snapshot table) {
        StringBuilder blocks = new StringBuilder("-1");
        for (int range = 0; range < part.blocks.ranges(); range++) {
            LongStream.range(part.blocks.start(range), part.blocks.end(range))
                    .forEach(at ->
                            blocks.append(", ").append(table.block((int) at).id()));
        }
        Object[] leaves = RandomTable.LEAVES.stream()
                .map(leaf -> (part.columns.contains(leaf) ? "%s" : "NULLIF(%s, %<s)")
                        .formatted(leaf.substring(leaf.indexOf('.') + 1)))
                .toArray();
        boolean hasItems = part.columns.contains("items.k") || part.columns.contains("items.w");
        return ("SELECT %s AS d, %s AS ts, %s AS s, %s AS n, %s AS v, {'x': %s, 'y': %s} AS a,"
                                + " REPEAT([{'k': %s, 'w': %s}], ")
                        .formatted(leaves)
                + (hasItems ? "size" : "0") + ") AS items FROM data WHERE block IN (" + blocks + ")";
    }

    private List<String> rows(String sql, Map<String, List<String>> known) throws SQLException {
        if (known.containsKey(sql)) {
            return known.get(sql);
        }
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT CAST(r AS TEXT) FROM (" + sql + ") r ORDER BY 1")) {
            while (result.next()) {
                rows.add(result.getString(1));
            }
        } catch (SQLException refusal) {
            throw new SQLException(sql, refusal);
        }
        known.put(sql, rows);
        return rows;
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
