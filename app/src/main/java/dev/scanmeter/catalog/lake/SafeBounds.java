package dev.scanmeter.catalog.lake;

import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block.Bounds;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Turns a writer's minimum and maximum into bounds that never skip a block which holds a match. */
public final class SafeBounds {
    private static final int MOST_DIGITS = 80;
    private static final Instant EARLIEST = Instant.parse("0001-01-01T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9999-12-31T23:59:59.999999Z");

    private SafeBounds() {}

    /** Empty if either is missing, or too extreme to be stored. Times are widened to whole microseconds. */
    public static Optional<Bounds> of(Optional<Value> min, Optional<Value> max) {
        return min.filter(SafeBounds::isStorable)
                .flatMap(lowest -> max.filter(SafeBounds::isStorable)
                        .map(highest -> new Bounds(toMicros(lowest, 0), toMicros(highest, 999))));
    }

    /** The 32-bit float written as 0.1 is 0.100000001..., and engines differ in which they compare, so both are held. */
    public static Bounds ofFloats(Bounds written) {
        if (written.min() instanceof Value.Numeric min && written.max() instanceof Value.Numeric max) {
            return new Bounds(
                    new Value.Numeric(min.value().min(asFloat(min.value()))),
                    new Value.Numeric(max.value().max(asFloat(max.value()))));
        }
        return written;
    }

    /** A float or a double as Java prints it. Empty for NaN and the infinities. */
    public static Optional<Value> ofFloatingPoint(Number stored) {
        return Double.isFinite(stored.doubleValue())
                ? Optional.of(new Value.Numeric(new BigDecimal(stored.toString())))
                : Optional.empty();
    }

    private static BigDecimal asFloat(BigDecimal number) {
        float nearest = number.floatValue();
        return Float.isFinite(nearest) ? BigDecimal.valueOf((double) nearest) : number;
    }

    private static Value toMicros(Value value, int addedNanos) {
        return value instanceof Value.Timestamp time
                ? new Value.Timestamp(time.instant().plusNanos(addedNanos).truncatedTo(ChronoUnit.MICROS))
                : value;
    }

    private static boolean isStorable(Value value) {
        if (value instanceof Value.Numeric number) {
            int scale = number.value().scale();
            return scale <= MOST_DIGITS && number.value().precision() - scale <= MOST_DIGITS;
        }
        return !(value instanceof Value.Time time)
                || !(time.instant().isBefore(EARLIEST) || time.instant().isAfter(LATEST));
    }
}
