package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;

/** The elements of constant arrays. */
final class ValueLists {
    private static final int MAX_ELEMENTS = 100_000;
    /** An element is kept and looked up, which is more work than a step of arithmetic. */
    private static final int STEPS_PER_ELEMENT = 20;

    private static final Set<String> NAMES =
            Set.of("unnest", "array", "generate_array", "generate_date_array", "generate_timestamp_array");

    private ValueLists() {}

    static boolean knows(String function) {
        return NAMES.contains(function);
    }

    static List<Value> of(String function, Arguments given) {
        return switch (function) {
            case "array" -> given.values();
            case "generate_array" -> numbers(given);
            case "generate_date_array", "generate_timestamp_array" -> times(given);
            default -> throw new IllegalArgumentException();
        };
    }

    private static List<Value> numbers(Arguments given) {
        BigDecimal step = given.count() > 2 ? given.number(2) : BigDecimal.ONE;
        return series(
                at -> Arithmetic.of(given.number(0).add(step.multiply(BigDecimal.valueOf(at)))),
                Arithmetic.of(given.number(1)),
                step.signum(),
                given.bindings());
    }

    private static List<Value> times(Arguments given) {
        Span step = given.count() > 2 ? Span.of(given.value(2)) : new Span(1, Grain.DAY);
        Value.Time start = given.time(0);
        // Whether a day that a short month cuts back stays cut back is not stated.
        require(step.grain().compareTo(Grain.MONTH) < 0 || start.zoned().getDayOfMonth() <= 28);
        return series(at -> step.times(at).after(start), given.time(1), Long.signum(step.count()), given.bindings());
    }

    private static List<Value> series(LongFunction<Value> element, Value last, int direction, Bindings bindings) {
        List<Value> elements = new ArrayList<>();
        for (Value next = element.apply(0);
                Value.compare(next, last) * direction <= 0;
                next = element.apply(elements.size())) {
            require(direction != 0 && elements.size() < MAX_ELEMENTS && bindings.spend(STEPS_PER_ELEMENT));
            elements.add(next);
        }
        return elements;
    }
}
