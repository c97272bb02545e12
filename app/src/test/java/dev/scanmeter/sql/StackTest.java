package dev.scanmeter.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackTest {
    private static final int DEFAULT_STACK_BYTES = 1 << 20;

    @Test
    void shouldWeighBracketsInsideEachOtherAboveThoseSideBySide() {
        String terms = "1 + ".repeat(60) + "1";

        int beside = weight("SELECT " + ("(" + terms + ") + ").repeat(5) + "1");
        int inside = weight("SELECT " + ("(" + terms + " + ").repeat(5) + "1" + ")".repeat(5));

        assertThat(beside).isLessThan(200);
        assertThat(inside).isGreaterThan(600);
    }

    /** Each CTE is shallow, but resolving the last one goes through them all. */
    @ParameterizedTest
    @CsvSource({"0, 68", "20, 24", "100, 7", "250, 3", "250, 6"})
    void shouldResolveAChainOfCtesOnTheCallersStack(int operators, int ctes) throws Exception {
        StringBuilder sql = new StringBuilder("WITH c0 AS (SELECT a FROM t)");
        for (int at = 1; at <= ctes; at++) {
            sql.append(", c%d AS (SELECT %s (SELECT a FROM c%d) AS a)".formatted(at, "NOT ".repeat(operators), at - 1));
        }
        String template = template(sql + " SELECT a FROM c" + ctes);
        FutureTask<Statement> task = new FutureTask<>(() -> Template.parse(template, Dialect.TRINO, Views.NONE)
                .statements(Map.of())
                .get(0));

        new Thread(null, task, "analysis", DEFAULT_STACK_BYTES).start();

        assertThat(task.get().scans()).extracting(Scan::table).containsExactly("t");
    }

    private static int weight(String sql) {
        return Stack.weight(Tokens.of(template(sql)));
    }

    private static String template(String sql) {
        return Fingerprint.of(sql, Dialect.TRINO).template();
    }
}
