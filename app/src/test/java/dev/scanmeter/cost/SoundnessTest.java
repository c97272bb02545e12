package dev.scanmeter.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Schema;
import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Fingerprint;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.sql.Template;
import dev.scanmeter.sql.Views;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs random queries in SQLite on all the rows, and again on only the blocks and columns that are billed. */
class SoundnessTest {
    private static final int QUERIES = Integer.getInteger("soundness.queries", 1000);

    @Test
    void shouldGiveTheSameResultFromWhatItBills() throws SQLException {
        Random random = new Random(3);
        int skipping = 0;
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement database = connection.createStatement()) {
            Snapshot table = load(database, random);
            for (int round = 0; round < QUERIES; round++) {
                RandomQueries generator = new RandomQueries(random);
                String sql = generator.query();
                List<String> whole = new ArrayList<>();
                List<String> billed = new ArrayList<>();
                for (Map.Entry<String, TableRead> read :
                        reads(sql, generator.tables(), table).entrySet()) {
                    whole.add(read.getKey() + " AS (SELECT p, c, v FROM data)");
                    billed.add(read.getKey() + " AS (" + only(read.getValue()) + ")");
                    skipping += read.getValue().blocks().count() < table.blockCount() ? 1 : 0;
                }
                assertThat(rows(database, billed, sql)).as(sql).isEqualTo(rows(database, whole, sql));
            }
        }
        assertThat(skipping).isGreaterThan(QUERIES / 2);
    }

    private static Snapshot load(Statement database, Random random) throws SQLException {
        database.execute("CREATE TABLE data (block, p, c, v)");
        SnapshotBuilder builder = Snapshot.builder(List.of("p", "c", "v"), Layout.parse("p", List.of("c")));
        for (int block = 0; block < 15; block++) {
            Value partition = block < 3 ? Value.NULL : Value.of(block / 3);
            int low = random.nextInt(5);
            int high = low + random.nextInt(2);
            for (Integer key : Arrays.asList(low, high, null)) {
                database.execute("INSERT INTO data VALUES (%d, %s, %s, %d)"
                        .formatted(block, block < 3 ? null : block / 3, key, random.nextInt(12)));
            }
            Map<String, Block.Bounds> bounds = Map.of("c", new Block.Bounds(Value.of(low), Value.of(high)));
            builder.add(new Block(partition, "b", 3, List.of(1L, 1L, 1L), bounds));
        }
        return builder.build();
    }

    private static Map<String, TableRead> reads(String sql, int tables, Snapshot table) {
        Fingerprint fingerprint = Fingerprint.of(sql, Dialect.GENERIC);
        Template template = Template.parse(fingerprint.template(), Dialect.GENERIC, Views.NONE);
        assertThat(template.problem()).as(sql).isEmpty();
        Map<String, Schema> schemas = new HashMap<>();
        IntStream.range(0, tables).forEach(number -> schemas.put("t" + number, table.schema()));
        Bindings bindings = new Bindings(fingerprint.literals(), Fixtures.NOW);
        return template.statements(schemas).get(0).scans().stream()
                .collect(Collectors.toMap(
                        Scan::table, scan -> TableRead.of(scan, table, bindings, ReadRules.of(Engine.GENERIC))));
    }

    /** The partition column is kept, as a filter on it may have been settled by the metadata. */
    private static String only(TableRead read) {
        String blocks = IntStream.range(0, read.blocks().ranges())
                .mapToObj(range -> " OR block BETWEEN " + read.blocks().start(range) + " AND "
                        + (read.blocks().end(range) - 1))
                .collect(Collectors.joining());
        return "SELECT p, " + (read.columns().contains("c") ? "c" : "NULL") + " AS c, "
                + (read.columns().contains("v") ? "v" : "NULL") + " AS v FROM data WHERE 0" + blocks;
    }

    private static List<String> rows(Statement database, List<String> tables, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet result = database.executeQuery("WITH " + String.join(", ", tables) + " " + sql)) {
            while (result.next()) {
                StringBuilder row = new StringBuilder();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.append(result.getString(column)).append(' ');
                }
                rows.add(row.toString());
            }
        }
        return rows.stream().sorted().toList();
    }
}
