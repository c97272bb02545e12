package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.temporal.ChronoUnit;

/** SQL's arithmetic, on numbers, times and intervals. */
final class Arithmetic {
    private static final int MAX_DIGITS = 80;

    private Arithmetic() {}

    static void define(Functions all) {
        all.strict("+", given -> sum(given, 1));
        all.strict("-", given -> sum(given, -1));
        all.strict("*", given -> given.values().stream().reduce(Value.of(1), Arithmetic::product));
        all.strict("/", Arithmetic::quotient);
        all.strict("div", given -> of(given.number(0).divideToIntegralValue(given.number(1))));
        all.strict("% mod", given -> of(given.number(0).remainder(given.number(1))));
        all.strict("abs", given -> of(given.number(0).abs()));
        all.strict("floor", given -> whole(given, RoundingMode.FLOOR));
        all.strict("ceil ceiling", given -> whole(given, RoundingMode.CEILING));
        all.strict("round", given -> whole(given, RoundingMode.HALF_UP));
        all.strict("numeric bignumeric decimal", given -> of(given.atMost(1).number(0)));
        all.strict("interval", given -> Span.of(given.number(0), given.text(1)).value());
        all.strict(ParserText.SPAN_FUNCTION, given -> given.atMost(1).value(0));
    }

    static BigDecimal number(Value value) {
        BigDecimal number = value instanceof Value.Numeric numeric
                ? numeric.value()
                : number(Value.Kind.NUMBER.parse(value.text()).orElseThrow());
        require(number.precision() <= MAX_DIGITS && Math.abs(number.scale()) <= MAX_DIGITS);
        return number;
    }

    static Value of(BigDecimal number) {
        return new Value.Numeric(number);
    }

    private static Value whole(Arguments given, RoundingMode mode) {
        return of(given.atMost(1).number(0).setScale(0, mode));
    }

    private static Value sum(Arguments given, int sign) {
        if (given.count() == 1) {
            return product(given.value(0), Value.of(sign));
        }
        Value total = given.value(0) instanceof Value.Text && Span.isSpelledBy(given.value(1))
                ? given.time(0)
                : given.value(0);
        for (Value term : given.values().subList(1, given.count())) {
            total = plus(total, term, sign, given.dialect());
        }
        return total;
    }

    private static Value plus(Value left, Value right, int sign, Dialect dialect) {
        if (left instanceof Value.Date end && right instanceof Value.Date start && sign < 0) {
            return Value.of(ChronoUnit.DAYS.between(start.value(), end.value()));
        }
        if (left instanceof Value.Time time) {
            Span span = Span.of(right).times(sign);
            // Trino's interval of a day is 24 hours, also when the clocks change.
            boolean inHours = dialect == Dialect.TRINO && time instanceof Value.Zoned && span.grain() == Grain.DAY;
            return (inHours ? new Span(span.times(24).count(), Grain.HOUR) : span).after(time);
        }
        if (right instanceof Value.Time && sign > 0) {
            return plus(right, left, sign, dialect);
        }
        return of(number(left).add(number(right).multiply(BigDecimal.valueOf(sign))));
    }

    private static Value product(Value left, Value right) {
        if (Span.isSpelledBy(left)) {
            return Span.of(left).times(number(right).longValueExact()).value();
        }
        return Span.isSpelledBy(right) ? product(right, left) : of(number(left).multiply(number(right)));
    }

    /** Trino drops the remainder between integers, and a value does not show whether it was written as one. */
    private static Value quotient(Arguments given) {
        BigDecimal quotient = given.number(0).divide(given.number(1), MathContext.DECIMAL128);
        require(given.dialect() != Dialect.TRINO
                || quotient.stripTrailingZeros().scale() <= 0);
        return of(quotient);
    }
}
