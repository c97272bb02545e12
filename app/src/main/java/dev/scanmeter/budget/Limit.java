package dev.scanmeter.budget;

import java.math.BigInteger;

/** An amount of dollars or bytes, above zero. */
public record Limit(Unit unit, long amount) {
    /** Exact, whatever the sizes. */
    boolean isReached(long used, int percent) {
        return times(used, 100).compareTo(times(amount, percent)) >= 0;
    }

    Reading reading(long used, String detail) {
        return new Reading(unit, used, amount, detail);
    }

    private static BigInteger times(long amount, int factor) {
        return BigInteger.valueOf(amount).multiply(BigInteger.valueOf(factor));
    }
}
