package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.coster;
import static dev.scanmeter.cost.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestingTest {
    private static final int DEFAULT_STACK_BYTES = 1 << 20;
    private static final String WHERE = "SELECT amount FROM sales WHERE ";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            ( @ shop = 1 @ )
            NOT (shop > 1 AND (shop < 9 OR @ shop = 1 @ ))
            CASE WHEN shop > 1 THEN @ TRUE @ ELSE FALSE END
            COALESCE(NULL, @ shop = 1 @ )
            shop = 1 OR EXISTS (SELECT 1 FROM sales WHERE shop > 2 AND @ shop = 1 @ )
            shop IN (WITH c AS (SELECT 1) SELECT 1 UNION ALL SELECT shop FROM sales WHERE @ shop = 1 @ )
            [ @ shop = 1 @ ][OFFSET(0)]
            """)
    void shouldTakeTwoHundredLevelsAndRefuseThousands(String open, String inside, String close) throws Exception {
        int repeats = 200 / close.replaceFirst("^[^)].*", ")").length();

        assertThat(reason(WHERE + (open + " ").repeat(repeats) + inside + (" " + close).repeat(repeats)))
                .isEmpty();
        assertThat(reason(WHERE + (open + " ").repeat(3000) + inside + (" " + close).repeat(3000)))
                .isEqualTo("the SQL is nested too deeply");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            SELECT amount FROM sales WHERE shop = 1 @ AND shop < 9 @ 20000
            SELECT amount FROM sales WHERE shop = 1 @ OR shop = 2 AND note = 'x' @ 10000
            SELECT note @ || note @ 50000
            SELECT shop @ + 1 - shop * 2 @ 20000
            SELECT shop FROM sales @ UNION ALL SELECT 1 UNION DISTINCT SELECT 2 @ 5000
            SELECT 1 FROM sales @ LEFT JOIN shops USING (shop) @ 200
            SELECT 1 @ ; SELECT amount FROM sales @ 2000
            """)
    void shouldTakeLongChains(String start, String link, int links) throws Exception {
        String end = start.matches("SELECT (note|shop)") ? " FROM sales" : "";

        assertThat(reason(start + (" " + link).repeat(links) + end)).isEmpty();
    }

    private static String reason(String sql) throws Exception {
        FutureTask<String> task = new FutureTask<>(
                () -> coster(Engine.GENERIC).cost(run(sql), CATALOG).reason());
        new Thread(null, task, "costing", DEFAULT_STACK_BYTES).start();
        return task.get();
    }
}
