package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.blocksByColumn;
import static dev.scanmeter.cost.Fixtures.coster;
import static dev.scanmeter.cost.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Costing;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ScanRulesTest {
    @ParameterizedTest(name = "{1}")
    @CsvFileSource(
            resources = {"columns.txt", "skipping.txt", "pushdown.txt"},
            delimiterString = " <- ",
            quoteCharacter = '~')
    void shouldReadOnlyWhatTheGenericRulesNeed(String expected, String sql) {
        assertThat(read(Engine.GENERIC, sql)).as(sql).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}: {2}")
    @CsvFileSource(resources = "dialects.txt", delimiterString = " <- ", quoteCharacter = '~')
    void shouldReadEachEnginesDialect(Engine engine, String expected, String sql) {
        assertThat(read(engine, sql)).as(sql).isEqualTo(expected);
    }

    private static String read(Engine engine, String sql) {
        Rate rate = new Rate(null, BigDecimal.ONE, null, null, null, null, null, null);
        Costing costing = coster(engine, rate).cost(run(sql), CATALOG);
        return costing.reason().isEmpty()
                ? blocksByColumn(Fixtures.columnBytes(engine, sql, CATALOG))
                : costing.reason();
    }
}
