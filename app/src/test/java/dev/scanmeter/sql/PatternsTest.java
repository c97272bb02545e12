package dev.scanmeter.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PatternsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT SUM(a) FROM s.t WHERE d = '2026-01-01' AND n IN (1) GROUP BY 1",
                "/* tile 7 */ select sum( A )\n from `s.t` where d=DATE '2027-02-02' and n in (-4, 5.5e-3,6) group by 1;",
                "SELECT SUM(a) FROM s.t # note\n WHERE d = \"it's\" AND n IN (r'a\\'b', '''c'd''', @n) GROUP BY 1 -- x"
            })
    void shouldKeepTheStoredNameWhateverTheCommentsLiteralsAndListLengths(String sql) {
        assertThat(pattern(sql)).isEqualTo("select sum(a) from s.t where d = ? and n in (?) group by 1 #26cfe08a7e");
    }

    @Test
    void shouldTellLongQueriesApartByTheirHash() {
        String start = "SELECT " + "a_long_column_name, ".repeat(9);

        assertThat(pattern(start + "a FROM t")).hasSizeLessThanOrEqualTo(92).isNotEqualTo(pattern(start + "b FROM t"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 'secret",
                "SELECT \"secret\"",
                "SELECT 1 /* secret",
                "SELECT $$secret$$",
                "SELECT b'secret'"
            })
    void shouldLeaveOutLiteralsEvenWhenCutOff(String sql) {
        assertThat(pattern(sql)).startsWith("select ?").doesNotContain("secret");
    }

    @Test
    void shouldHaveNoNameWithoutSql() {
        assertThat(pattern(" -- nothing")).isEmpty();
    }

    private static String pattern(String sql) {
        return Template.parse(Fingerprint.of(sql, Dialect.GENERIC).template(), Dialect.GENERIC, Views.NONE)
                .pattern();
    }
}
