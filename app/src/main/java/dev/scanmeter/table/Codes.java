package dev.scanmeter.table;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;

/** Turns a test into the codes of the values that could pass it. It may include too many, and never too few. */
final class Codes {
    static final Selection NULL = Selection.of(Scale.NULL, Scale.LOWEST);
    static final Selection NOT_NULL = Selection.of(Scale.LOWEST, Long.MAX_VALUE);
    static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);

    private Codes() {}

    /**
     * Where one constant falls among the codes. Codes before {@code start} are surely less, and those from {@code end}
     * surely greater. Those between are surely equal if it is {@code exact}, and could be anything if not.
     */
    private record Place(long start, long end, boolean exact) {
        Selection possiblyEqual() {
            return Selection.of(start, end);
        }

        Selection surelyEqual() {
            return exact ? possiblyEqual() : Selection.NONE;
        }
    }

    /** Empty if the constants cannot be compared with the column. */
    static Optional<Selection> passing(Test test, Scale scale) {
        if (test.transform() instanceof Transform.Ordered ordered) {
            return scale.isKeptBy(Transform.Widening.TIME) ? inverted(test, ordered, scale) : Optional.empty();
        }
        if (test.transform() instanceof Transform.Widening cast) {
            return scale.isKeptBy(cast)
                    ? passing(new Test(test.column(), Transform.IDENTITY, test.operator(), test.values()), scale)
                    : Optional.empty();
        }
        if (test.transform() instanceof Transform.Arbitrary) {
            return Optional.empty();
        }
        List<Place> places = new ArrayList<>();
        for (Value constant : test.values()) {
            Optional<Place> place = place(test, constant, scale);
            if (place.isEmpty()) {
                return Optional.empty();
            }
            places.add(place.get());
        }
        return Optional.of(passing(test.operator(), places));
    }

    private static Optional<Selection> inverted(Test test, Transform.Ordered transform, Scale scale) {
        try {
            Inversion function = new Inversion(transform, scale.kind() == Value.Kind.DATE);
            boolean prefixed = isPrefixTest(test);
            if (prefixed && (function.falls() || !function.givesText())) {
                return Optional.empty();
            }
            List<Place> places = new ArrayList<>();
            for (Value constant : test.values()) {
                long start = function.reaching(constant);
                long end = function.passing(prefixed ? new Value.Text(constant.text() + LAST_CHARACTER) : constant);
                places.add(new Place(start, end, Inversion.isInside(start, end)));
            }
            return Optional.of(passing(function.falls() ? mirrored(test.operator()) : test.operator(), places));
        } catch (NoSuchElementException noAnswer) {
            return Optional.empty();
        }
    }

    private static Operator mirrored(Operator operator) {
        return switch (operator) {
            case LESS -> Operator.GREATER;
            case AT_MOST -> Operator.AT_LEAST;
            case GREATER -> Operator.LESS;
            case AT_LEAST -> Operator.AT_MOST;
            case IN, NOT_IN, STARTS_WITH, NOT_STARTS_WITH, IS_NULL -> operator;
        };
    }

    private static boolean isPrefixTest(Test test) {
        return test.operator() == Operator.STARTS_WITH || test.operator() == Operator.NOT_STARTS_WITH;
    }

    private static Selection passing(Operator operator, List<Place> places) {
        return switch (operator) {
            case IS_NULL -> NULL;
            case IN, STARTS_WITH -> union(places, Place::possiblyEqual);
            case NOT_IN, NOT_STARTS_WITH ->
                NOT_NULL.and(union(places, Place::surelyEqual).complement());
            case AT_MOST -> Selection.of(Scale.LOWEST, places.get(0).end());
            case AT_LEAST -> Selection.of(places.get(0).start(), Long.MAX_VALUE);
            case LESS -> passing(Operator.AT_MOST, places).and(passing(Operator.NOT_IN, places));
            case GREATER -> passing(Operator.AT_LEAST, places).and(passing(Operator.NOT_IN, places));
        };
    }

    private static Selection union(List<Place> places, Function<Place, Selection> codes) {
        return places.size() == 1
                ? codes.apply(places.get(0))
                : Selection.union(places.stream().map(codes).toList());
    }

    private static Optional<Place> place(Test test, Value constant, Scale scale) {
        if (isPrefixTest(test)) {
            return scale.kind() == Value.Kind.TEXT && test.transform().equals(Transform.IDENTITY)
                    ? Optional.of(prefix(constant, test.operator(), scale))
                    : Optional.empty();
        }
        return scale.comparable(constant).flatMap(value -> place(test.transform(), value, scale));
    }

    private static Optional<Place> place(Transform transform, Value value, Scale scale) {
        if (transform instanceof Transform.Truncate truncate) {
            return value instanceof Value.Time time ? Optional.of(period(truncate.grain(), time)) : Optional.empty();
        }
        if (transform instanceof Transform.Steps steps) {
            return value instanceof Value.Numeric number && scale.dictionary().isEmpty()
                    ? Optional.of(bucket(steps, number.value(), scale))
                    : Optional.empty();
        }
        long code = scale.code(value);
        return Optional.of(new Place(code, code + 1, scale.isExact(value)));
    }

    /** The codes at the two ends may stand for texts without the prefix too, so they are never surely equal. */
    private static Place prefix(Value prefix, Operator operator, Scale scale) {
        long first = scale.code(prefix);
        Value end = new Value.Text(prefix.text() + LAST_CHARACTER);
        long last = scale.code(end);
        return operator == Operator.STARTS_WITH
                ? new Place(first, last + 1, false)
                : new Place(scale.isExact(prefix) ? first : first + 1, scale.isExact(end) ? last + 1 : last, true);
    }

    /** No time truncates to a constant inside a period: that period is less, and the next is greater. */
    private static Place period(Grain grain, Value.Time constant) {
        ZonedDateTime start = grain.floor(constant.instant().atZone(ZoneOffset.UTC));
        long end = Scale.code(grain.add(start, 1).toInstant());
        boolean atStart = start.toInstant().equals(constant.instant());
        return new Place(atStart ? Scale.code(constant.instant()) : end, end, true);
    }

    private static Place bucket(Transform.Steps steps, BigDecimal number, Scale scale) {
        BigDecimal next = number.setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE);
        return new Place(
                bucketStart(steps, number.setScale(0, RoundingMode.CEILING), scale),
                bucketStart(steps, next, scale),
                true);
    }

    private static long bucketStart(Transform.Steps steps, BigDecimal bucket, Scale scale) {
        if (bucket.signum() <= 0) {
            return Scale.LOWEST;
        }
        BigDecimal start = bucket.subtract(BigDecimal.ONE)
                .multiply(BigDecimal.valueOf(steps.step()))
                .add(BigDecimal.valueOf(steps.start()));
        return start.compareTo(BigDecimal.valueOf(steps.end())) > 0
                ? Long.MAX_VALUE
                : scale.code(new Value.Numeric(start));
    }
}
