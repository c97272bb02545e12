package dev.scanmeter.ledger;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * The part of a run that lies in one hour of its cluster.
 *
 * @param nanos its share of that hour's cost, as last worked out
 */
public record Span(long start, long end, long nanosAnHour, long nanos) {
    static final long MILLIS_AN_HOUR = 3_600_000;

    /** Each millisecond is shared equally by the runs that overlap in it. Returns the spans whose share has changed. */
    static <K> Map<K, Span> shareAnew(Map<K, Span> spans) {
        TreeMap<Long, Integer> steps = new TreeMap<>();
        for (Span span : spans.values()) {
            steps.merge(span.start, 1, Integer::sum);
            steps.merge(span.end, -1, Integer::sum);
        }
        // How many milliseconds would have fallen to a run that had been there from the start.
        Map<Long, BigDecimal> sharedUntil = new HashMap<>();
        BigDecimal shared = BigDecimal.ZERO;
        long last = 0;
        int running = 0;
        for (Map.Entry<Long, Integer> step : steps.entrySet()) {
            if (running > 0) {
                shared = shared.add(BigDecimal.valueOf(step.getKey() - last)
                        .divide(BigDecimal.valueOf(running), MathContext.DECIMAL128));
            }
            sharedUntil.put(step.getKey(), shared);
            last = step.getKey();
            running += step.getValue();
        }
        Map<K, Span> changed = new HashMap<>();
        spans.forEach((key, span) -> {
            long nanos = sharedUntil
                    .getOrDefault(span.end, BigDecimal.ZERO)
                    .subtract(sharedUntil.getOrDefault(span.start, BigDecimal.ZERO))
                    .multiply(BigDecimal.valueOf(span.nanosAnHour))
                    .divide(BigDecimal.valueOf(MILLIS_AN_HOUR), 0, RoundingMode.HALF_EVEN)
                    .longValueExact();
            if (nanos != span.nanos) {
                changed.put(key, new Span(span.start, span.end, span.nanosAnHour, nanos));
            }
        });
        return changed;
    }
}
