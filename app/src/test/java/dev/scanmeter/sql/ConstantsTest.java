package dev.scanmeter.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Schema;
import dev.scanmeter.model.Value;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantsTest {
    /** A Tuesday in UTC and Monday evening in America, where the clocks went forward on the day before. */
    private static final Instant NOW = Instant.parse("2026-03-10T02:30:00Z");

    private record Result(String value, Bindings.Validity validity) {}

    @ParameterizedTest(name = "{0}: {2}")
    @CsvFileSource(resources = "constants.txt", delimiterString = " <- ", quoteCharacter = '~')
    void shouldWorkOutWhatTheEngineWould(Dialect dialect, String expected, String expression) {
        Result result = evaluate(dialect, expression, NOW);

        assertThat(result.value()).as(expression).isEqualTo(expected);
        for (int minutes = -1500; minutes <= 1500; minutes += 75) {
            Instant other = NOW.plus(Duration.ofMinutes(minutes));
            if (result.validity().covers(other)) {
                assertThat(evaluate(dialect, expression, other).value())
                        .as(expression + " at " + other)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            BIGQUERY  | DATE(CURRENT_TIMESTAMP())                                     | 2026-03-10T00:00:00Z
            BIGQUERY  | TIMESTAMP_TRUNC(CURRENT_TIMESTAMP(), DAY, 'America/New_York') | 2026-03-09T04:00:00Z
            TRINO     | CAST(date_add('day', -30, now()) AS date)                     | 2026-03-10T00:00:00Z
            SNOWFLAKE | TO_DATE(CONVERT_TIMEZONE('Asia/Tokyo', CURRENT_TIMESTAMP()))  | 2026-03-09T15:00:00Z
            """)
    void shouldHoldForTheWholeDayWhenOnlyTheDayIsAsked(Dialect dialect, String expression, Instant from) {
        assertThat(evaluate(dialect, expression, NOW).validity())
                .isEqualTo(new Bindings.Validity(from, from.plus(Duration.ofDays(1))));
    }

    private static Result evaluate(Dialect dialect, String expression, Instant now) {
        Fingerprint query = Fingerprint.of("SELECT 1 FROM t WHERE k = (" + expression + ")", dialect);
        Bindings bindings = new Bindings(query.literals(), now);
        Predicate bound = Template.parse(query.template(), dialect, Views.NONE)
                .statements(Map.of("t", new Schema(List.of("k"), List.of())))
                .get(0)
                .scans()
                .get(0)
                .filters()
                .get(0)
                .bind(
                        bindings,
                        dialect,
                        (test, wrappers) -> wrappers.isEmpty() ? test : Predicate.Opaque.HIDDEN_BY_FUNCTION);
        String value = bound instanceof Predicate.Test test
                ? test.values().stream()
                        .map(Value::text)
                        .collect(Collectors.joining("", test.values().isEmpty() ? "null" : "", ""))
                : "in doubt";
        return new Result(value, bindings.validity());
    }
}
