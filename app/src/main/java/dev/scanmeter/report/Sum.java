package dev.scanmeter.report;

import dev.scanmeter.model.Usage;

/**
 * A total, and how many of its runs have no price.
 *
 * @param workBilledByBytes the part of its work, in milliseconds, that was done by runs whose billed bytes are reported
 */
public record Sum(Usage usage, long unpriced, long workBilledByBytes) {
    public static final Sum ZERO = new Sum(Usage.ZERO, 0);

    public Sum(Usage usage, long unpriced) {
        this(usage, unpriced, 0);
    }

    public Sum plus(Sum other) {
        return new Sum(usage.plus(other.usage), unpriced + other.unpriced, workBilledByBytes + other.workBilledByBytes);
    }
}
