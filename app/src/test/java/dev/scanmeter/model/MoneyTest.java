package dev.scanmeter.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MoneyTest {
    @ParameterizedTest
    @CsvSource({"0.0000000005, 0", "0.0000000015, 2", "0.0000000025, 2", "0.00000000251, 3"})
    void shouldRoundHalfToEven(BigDecimal dollars, long nanos) {
        assertThat(Money.of(dollars).nanos()).isEqualTo(nanos);
    }

    @Property(seed = "1", tries = 200)
    void shouldShowItsExactAmount(@ForAll long nanos) {
        assertThat(Money.of(new Money(nanos).dollars()).nanos()).isEqualTo(nanos);
    }
}
