package dev.scanmeter.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.scanmeter.model.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class TemplateTest {
    private static final Schema COLUMNS =
            new Schema(IntStream.rangeClosed(1, 9).mapToObj(at -> "c" + at).toList(), List.of());

    @ParameterizedTest(name = "{1}")
    @CsvFileSource(resources = "syntax.txt", delimiterString = " <- ", quoteCharacter = '~')
    void shouldLoseNoTableOrColumn(Dialect dialect, String sql) {
        List<String> written = Pattern.compile("\\b[ct]\\d\\b")
                .matcher(sql)
                .results()
                .map(MatchResult::group)
                .toList();

        assertThat(statements(sql, dialect, Views.NONE).get(0).scans().stream()
                        .flatMap(scan -> Stream.of(List.of(scan.table()), scan.columns(), filtered(scan)))
                        .flatMap(List::stream))
                .as(sql)
                .containsAll(written);
    }

    @ParameterizedTest(name = "{2}")
    @CsvFileSource(resources = "statements.txt", delimiterString = " <- ", quoteCharacter = '~')
    void shouldFindWhatEachStatementReadsAndRewrites(Dialect dialect, String expected, String sql) {
        assertThat(read(sql, dialect, Views.NONE)).as(sql).isEqualTo(expected);
    }

    @Test
    void shouldReadThroughViewsThatUseViews() {
        Views views = Views.of(
                Map.of("Mart.Recent", "SELECT * FROM base WHERE c1 > 5", "base", "SELECT c1, c2, c3 FROM t1"),
                Dialect.BIGQUERY);

        assertThat(read("SELECT c2 FROM acme.mart.recent", Dialect.BIGQUERY, views))
                .isEqualTo("t1(c2; c1)");
    }

    @Test
    void shouldNotLetAViewHideATableThatTheNameMatchesBetter() {
        Views views = Views.of(Map.of("t1", "SELECT c1 AS c2 FROM raw.t1"), List.of("raw.t1"), Dialect.BIGQUERY);

        assertThat(read("SELECT c2 FROM t1; SELECT c2 FROM raw.t1", Dialect.BIGQUERY, views))
                .isEqualTo("raw.t1(c1; ) / raw.t1(c2; )");
    }

    @Test
    void shouldNameAViewThatIsCyclicOrUnreadable() {
        Views views = Views.of(Map.of("a", "SELECT * FROM b", "b", "SELECT * FROM a", "c", "SELECT ("), Dialect.TRINO);

        assertThat(views.problems())
                .containsExactly(
                        entry("a", "view a is defined by itself"),
                        entry("b", "view a is defined by itself"),
                        entry("c", "view c cannot be read: the SQL is cut off"));
        assertThat(read("SELECT 1 FROM c", Dialect.TRINO, views))
                .isEqualTo(views.problems().get("c"));
    }

    private static String read(String sql, Dialect dialect, Views views) {
        try {
            List<Statement> statements = statements(sql, dialect, views);
            return statements.isEmpty()
                    ? "nothing"
                    : statements.stream().map(TemplateTest::text).collect(Collectors.joining(" / "));
        } catch (NotUnderstood refusal) {
            return refusal.getMessage();
        }
    }

    private static String text(Statement statement) {
        return statement.scans().stream()
                .map(scan -> "%s%s(%s; %s)"
                        .formatted(
                                statement.rewritten().contains(scan) ? "!" : "",
                                scan.table(),
                                String.join(" ", scan.columns()),
                                String.join(" ", filtered(scan))))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private static List<String> filtered(Scan scan) {
        return scan.filters().stream()
                .flatMap(filter -> filter.columns().stream())
                .toList();
    }

    private static List<Statement> statements(String sql, Dialect dialect, Views views) {
        Template template = Template.parse(Fingerprint.of(sql, dialect).template(), dialect, views);
        Map<String, Schema> schemas = new HashMap<>();
        template.tables().forEach(table -> schemas.put(table, COLUMNS));
        return template.statements(schemas);
    }
}
