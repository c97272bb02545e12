package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.blocksByColumn;
import static dev.scanmeter.cost.Fixtures.coster;
import static dev.scanmeter.cost.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Evidence;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LimitsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM c%1$d UNION ALL SELECT * FROM c%1$d | amount=2
            SELECT a.day, a.amount + b.amount AS amount FROM c%1$d a, c%1$d b | amount=20
            SELECT * FROM c%1$d WHERE amount > 1 UNION ALL SELECT * FROM c%1$d WHERE amount < 9 | day=20 amount=20
            SELECT a.*, b.* FROM c%1$d a, c%1$d b | the SQL selects more than 20000 columns
            """)
    void shouldFinishAChainOfCtesThatEachUseTheLastTwice(String body, String expected) {
        String ctes = joined(50, ", ", at -> "c" + (at + 1) + " AS (" + body.formatted(at) + ")");

        assertThat(read("WITH c0 AS (SELECT day, amount FROM sales), " + ctes
                        + " SELECT amount FROM c50 WHERE day = '2026-03-02'"))
                .isEqualTo(expected);
    }

    @Test
    void shouldPassAFilterThroughTwoHundredLevels() {
        String sql = "SELECT amount FROM " + "(SELECT * FROM ".repeat(200) + "sales" + ")".repeat(200);

        assertThat(read(sql + " WHERE day = '2026-03-02'")).isEqualTo("amount=2");
    }

    @Test
    void shouldTakeTwoHundredNestedSubqueries() {
        String level = "SELECT shop FROM sales WHERE day = '2026-03-02' AND shop IN (";

        assertThat(read(level.repeat(200) + "SELECT 1" + ")".repeat(200))).isEqualTo("shop=2");
    }

    @Test
    void shouldTakeLongListsAndChains() {
        String list = joined(50_000, ",", at -> Integer.toString(at + 9));
        String alternatives = joined(10_000, " OR ", at -> "shop = " + (at + 9));
        String unions = joined(3000, " UNION ALL ", at -> "SELECT note FROM sales WHERE day = '2026-03-02'");

        assertThat(read("SELECT 1 FROM sales WHERE shop IN (" + list + ")")).isEqualTo("shop=10");
        assertThat(read("SELECT 1 FROM sales WHERE " + alternatives)).isEqualTo("shop=10");
        assertThat(read(unions)).isEqualTo("note=2");
    }

    @Test
    void shouldRefuseWhatIsTooLongOrTooDeep() {
        assertThat(read("SELECT 1" + " ".repeat(1 << 20))).isEqualTo("the SQL is longer than 1 MiB");
        assertThat(read("SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000)))
                .isEqualTo("the SQL is nested too deeply");
        assertThat(read("SELECT " + "CASE WHEN a THEN ".repeat(20_000) + "1" + " END".repeat(20_000)))
                .isEqualTo("the SQL is nested too deeply");
    }

    @ParameterizedTest
    @EnumSource
    void shouldCostOrExplainDamagedSqlWithoutShowingItsLiterals(Engine engine) {
        String[] words =
                ("WITH s AS ( SELECT day , shop , SUM ( amount ) OVER ( PARTITION BY shop ) t FROM sales WHERE "
                                + "note LIKE 'secret%' AND day >= DATE_TRUNC ( CURRENT_DATE - INTERVAL 7171 DAY , MONTH ) ) "
                                + "SELECT * FROM s LEFT JOIN shops USING ( shop ) WHERE city IN ( 'secret' , NULL ) ORDER BY 1")
                        .split(" ");
        Random random = new Random(11);
        Coster coster = coster(engine);
        for (int round = 0; round < 300; round++) {
            String sql =
                    joined(words.length, " ", at -> words[random.nextInt(40) == 0 ? random.nextInt(words.length) : at]);
            Costing costing = coster.cost(run(sql), CATALOG);

            assertThat(costing.reason().isEmpty()).as(sql).isEqualTo(costing.evidence() != Evidence.NONE);
            assertThat(costing.reason()
                            + costing.shape().tables()
                            + costing.shape().pattern().split("#")[0])
                    .as(sql)
                    .doesNotContain("secret", "7171");
        }
    }

    private static String joined(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    private static String read(String sql) {
        Costing costing = coster(Engine.GENERIC).cost(run(sql), CATALOG);
        return costing.reason().isEmpty() ? blocksByColumn(costing.usage().bytesScanned()) : costing.reason();
    }
}
