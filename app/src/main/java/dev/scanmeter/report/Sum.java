package dev.scanmeter.report;

import dev.scanmeter.model.Usage;

/** A total, and how many of its runs have no price. */
public record Sum(Usage usage, long unpriced) {
    public static final Sum ZERO = new Sum(Usage.ZERO, 0);

    public Sum plus(Sum other) {
        return new Sum(usage.plus(other.usage), unpriced + other.unpriced);
    }
}
