package dev.scanmeter.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingsTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-10-31T13:00:00Z",
                "2026-10-31t13:00:00.000z",
                "2026-10-31 13:00:00 UTC",
                "2026-10-31 06:00:00.000 -0700",
                "2026-10-31T18:30:00+05:30",
                "2026-10-31 13:00:00+00",
                "2026-10-31 09:00:00 America/New_York",
                "2026/10/31 14:00",
                "31.10.2026 14:00:00",
                "31/10/2026 14:00",
                "10/31/2026 2:00:00 PM",
                "31-Oct-2026 14:00",
                "October 31, 2026, 2:00 pm",
                "1793451600",
                "1793451600000",
                "1.7934516E9"
            })
    void shouldReadEachSpellingOfATime(String text) {
        assertThat(Times.instant(text, BERLIN)).isEqualTo("2026-10-31T13:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2026 10:00, is ambiguous",
        "31/10/26, has no four-digit year",
        "2026-02-30T00:00:00Z, is not a real date",
        "Oct Nov 2026, is not a real date",
        "46326.5, is not a time",
        "20261031, is not a time"
    })
    void shouldRefuseATimeRatherThanGuess(String text, String cause) {
        assertThatThrownBy(() -> Times.instant(text, BERLIN)).hasMessageContaining(cause);
    }

    @Property(tries = 300, seed = "1")
    void shouldAgreeWithTheJdkOnIsoTimes(
            @ForAll @LongRange(max = 7_000_000_000L) long seconds, @ForAll @IntRange(max = 999_999_999) int nanos) {
        Instant time = Instant.ofEpochSecond(seconds, nanos);
        assertThat(Times.instant(time.toString(), BERLIN)).isEqualTo(time);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1234000",
                "1,234,000",
                "1.234.000",
                "1\u00A0234\u00A0000",
                "1.234E+06",
                "1234000.0",
                "1.234.000,00"
            })
    void shouldReadEachSpellingOfACount(String text) {
        assertThat(Numbers.count(text, Long.MAX_VALUE)).isEqualTo(1_234_000);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"12,5|12.5", "0,125|0.125", "1.250|1.25", "1,234.5|1234.5", "1.234,5|1234.5"})
    void shouldReadEachSpellingOfADecimal(String text, String expected) {
        assertThat(Numbers.decimal(text)).isEqualByComparingTo(expected);
    }

    @Test
    void shouldRefuseANumberRatherThanGuess() {
        assertThatThrownBy(() -> Numbers.count("1.000", 5_000)).hasMessageContaining("\"1.000\" is ambiguous");
        assertThatThrownBy(() -> Numbers.decimal("1,250")).hasMessageContaining("is ambiguous");
        assertThatThrownBy(() -> Numbers.decimal("1,234,5")).hasMessageContaining("is not a number");
    }
}
