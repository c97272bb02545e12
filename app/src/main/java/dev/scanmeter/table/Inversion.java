package dev.scanmeter.table;

import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Searches by halves for the times at which an ordered function passes a constant. Throws where it has no answer. */
final class Inversion {
    /** The search leaves room at both ends of SQL's years for a function to add to a time. */
    private static final long FIRST = Scale.code(Instant.parse("1000-01-01T00:00:00Z"));

    private static final long END = Scale.code(Instant.parse("9000-01-01T00:00:00Z"));
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private final Transform.Ordered transform;
    private final long step;
    private final Value sample;
    private final int direction;

    Inversion(Transform.Ordered transform, boolean ofDates) {
        this.transform = transform;
        this.step = ofDates ? MICROS_PER_DAY : 1;
        this.sample = at(FIRST);
        this.direction = Value.compare(sample, at(END)) <= 0 ? 1 : -1;
    }

    boolean falls() {
        return direction < 0;
    }

    boolean givesText() {
        return sample instanceof Value.Text;
    }

    /** The first code whose result is the constant or lies past it. */
    long reaching(Value constant) {
        long code = first(constant, order -> order >= 0);
        return code == FIRST ? Scale.LOWEST : code;
    }

    /** The first code whose result lies past the constant. */
    long passing(Value constant) {
        long code = first(constant, order -> order > 0);
        return code == END ? Long.MAX_VALUE : code;
    }

    /** Whether the constant's place lies wholly inside the years that are searched. */
    static boolean isInside(long start, long end) {
        return start != Scale.LOWEST && end != Long.MAX_VALUE;
    }

    private long first(Value constant, IntPredicate passes) {
        Value wanted = comparable(constant);
        long low = FIRST / step;
        long high = END / step;
        while (low < high) {
            long middle = (low + high) >> 1;
            if (passes.test(direction * Value.compare(at(middle * step), wanted))) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low * step;
    }

    private Value comparable(Value constant) {
        if (Value.areComparable(sample, constant)) {
            return constant;
        }
        Optional<Value> parsed =
                (sample instanceof Value.Time ? Value.Kind.TIMESTAMP : sample.kind()).parse(constant.text());
        return parsed.filter(any -> constant instanceof Value.Text).orElseThrow();
    }

    private Value at(long code) {
        Instant time = Scale.instant(code);
        Value value = step == 1 ? new Value.Timestamp(time) : new Value.Date(LocalDate.ofInstant(time, ZoneOffset.UTC));
        return transform
                .function()
                .apply(value)
                .filter(result -> !result.equals(Value.NULL))
                .orElseThrow();
    }
}
