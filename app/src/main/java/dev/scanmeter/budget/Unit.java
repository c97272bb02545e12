package dev.scanmeter.budget;

import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.math.BigDecimal;
import java.util.Locale;

/** What an alert's figures count. Dollars are held in billionths. */
public enum Unit {
    USD,
    BYTES,
    SECONDS,
    PERCENT;

    public BigDecimal exact(long amount) {
        return this == USD ? new Money(amount).dollars() : BigDecimal.valueOf(amount);
    }

    /** The inverse of {@link #exact}. */
    public long amountOf(BigDecimal exact) {
        return this == USD ? Money.of(exact).nanos() : exact.longValueExact();
    }

    /** The cost, or else the bytes: those billed, or those scanned where a warehouse bills none. */
    public long amountOf(Usage usage) {
        return this == USD ? usage.cost().nanos() : Math.max(usage.bytesBilled(), usage.bytesScanned());
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
