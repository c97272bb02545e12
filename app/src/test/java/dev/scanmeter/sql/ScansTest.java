package dev.scanmeter.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class ScansTest {
    private static final Map<String, Schema> SCHEMAS = Map.of(
            "t",
            schema("id a.city a.zip a.geo.lat a.geo.lon items.sku items.qty items.tags.k items.tags.v whole"),
            "u",
            schema("id a.zip a.city"));

    @ParameterizedTest(name = "{0}: {2}")
    @CsvFileSource(resources = "scans.txt", delimiterString = " <- ", quoteCharacter = '~')
    void shouldFindEachScansLeavesAndFilters(Dialect dialect, String expected, String sql) {
        assertThat(scans(sql, dialect).stream().map(ScansTest::text).sorted().collect(Collectors.joining("; ")))
                .as(sql)
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LIMIT | SELECT 1 FROM (SELECT k FROM (SELECT id AS k FROM t UNION ALL SELECT 1) LIMIT 5) WHERE k = 1
            SUBTOTALS | SELECT 1 FROM (SELECT id FROM t GROUP BY ROLLUP (id)) WHERE id = 1
            WINDOW | SELECT 1 FROM (SELECT id, RANK() OVER (ORDER BY whole) AS r FROM t) WHERE id = 1 AND r = 1
            KEPT_SIDE | SELECT 1 FROM t LEFT JOIN u ON t.whole = u.id AND t.id = 1
            PADDED_SIDE | SELECT 1 FROM u LEFT JOIN t ON t.whole = u.id WHERE t.id IS NULL
            """)
    void shouldSayWhatKeepsAFilterFromItsTable(Barrier barrier, String sql) {
        assertThat(scans(sql, Dialect.GENERIC))
                .flatExtracting(Scan::stopped)
                .containsExactly(new Scan.Stopped("id", barrier));
    }

    @Test
    void shouldCountTheScansOfAChainOfCtesWithoutWalkingThem() {
        assertThat(scans(chain(50), Dialect.TRINO)).extracting(Scan::times).containsExactly(1L << 50);
        assertThat(scans(chain(70), Dialect.TRINO)).extracting(Scan::times).containsExactly(Long.MAX_VALUE);
    }

    @Test
    void shouldNotDoubleAFilterAtEachLevel() {
        String sql = "SELECT 1 FROM " + "(SELECT id + id AS id FROM ".repeat(60) + "t" + ")".repeat(60);

        assertThat(scans(sql + " WHERE id = 1", Dialect.TRINO))
                .extracting(ScansTest::text)
                .containsExactly("t(id)");
    }

    private static String chain(int length) {
        return IntStream.range(0, length)
                .mapToObj(at -> ", c%d AS (SELECT * FROM c%d UNION ALL SELECT * FROM c%2$d)".formatted(at + 1, at))
                .collect(Collectors.joining("", "WITH c0 AS (SELECT id FROM t)", " SELECT * FROM c" + length));
    }

    private static List<Scan> scans(String sql, Dialect dialect) {
        Template template = Template.parse(Fingerprint.of(sql, dialect).template(), dialect, Views.NONE);
        return template.statements(SCHEMAS).get(0).scans();
    }

    private static String text(Scan scan) {
        String filters = scan.filters().stream()
                .map(filter -> " [" + String.join(" ", filter.columns()) + "]")
                .collect(Collectors.joining());
        String columns = scan.columns().stream().sorted().collect(Collectors.joining(" "));
        return scan.table() + "(" + columns + ")" + filters + (scan.times() > 1 ? " x" + scan.times() : "");
    }

    private static Schema schema(String columns) {
        return new Schema(List.of(columns.split(" ")), List.of());
    }
}
