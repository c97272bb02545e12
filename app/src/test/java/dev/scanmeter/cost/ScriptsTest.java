package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.blocksByColumn;
import static dev.scanmeter.cost.Fixtures.columnBytes;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptsTest {
    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            note=4 | DECLARE d DATE DEFAULT '2026-03-09'; SELECT note FROM sales WHERE day >= d
            note=6 | DECLARE n INT64 DEFAULT 1; DECLARE d DATE; SET d = CURRENT_DATE - n - 1; SELECT note FROM sales WHERE day >= d
            note=2 | DECLARE a, b DATE; SET (a, b) = ('2026-03-01', '2026-03-02'); SELECT note FROM sales WHERE day > a AND day <= b
            note=2 | SET d = '2026-03-02'; SELECT note FROM sales WHERE day = $d
            day=40 note=20 | DECLARE d DATE DEFAULT (SELECT MAX(day) FROM sales); SELECT note FROM sales WHERE day = d
            day=20 note=20 | DECLARE d DATE DEFAULT '2026-03-02'; IF RAND() > 0.5 THEN SET d = '2026-03-03'; END IF; SELECT note FROM sales WHERE day = d
            note=20 | DECLARE note STRING DEFAULT 'x'; SELECT note FROM sales
            """)
    void shouldSkipByAVariableOnlyWhileItIsAKnownConstant(String expected, String sql) {
        assertThat(blocksByColumn(columnBytes(Engine.GENERIC, sql, CATALOG))).isEqualTo(expected);
    }
}
