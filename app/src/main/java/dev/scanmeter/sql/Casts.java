package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Transform.Widening;
import dev.scanmeter.model.Value;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** SQL's casts, on values. */
final class Casts {
    private static final Set<String> INTEGERS = Set.of("int", "integer", "int64", "bigint", "smallint", "long");
    private static final Set<String> DECIMALS = Set.of("decimal", "numeric", "number", "bignumeric");
    private static final Set<String> FLOATS = Set.of("double", "float64", "float");
    private static final Set<String> TEXTS = Set.of("string", "varchar", "text");

    private Casts() {}

    static void define(Functions all) {
        all.strict("cast", given -> cast(given, given.text(1).toLowerCase(Locale.ROOT)));
    }

    /** The values that a cast to the type leaves as they are. */
    static Optional<Widening> widening(String type) {
        String name = name(type);
        if (INTEGERS.contains(name) || DECIMALS.contains(name)) {
            return Optional.of(Widening.WHOLE_NUMBER);
        }
        if (FLOATS.contains(name)) {
            return Optional.of(Widening.NUMBER);
        }
        if (name.startsWith("timestamp")) {
            return Optional.of(Widening.TIME);
        }
        return TEXTS.contains(type) ? Optional.of(Widening.TEXT) : Optional.empty();
    }

    private static String name(String type) {
        return type.split("[( ]", 2)[0];
    }

    private static Value cast(Arguments given, String type) {
        String name = name(type);
        if (name.equals("date")) {
            return Times.day(given.time(0).zoned());
        }
        if (name.startsWith("timestamp") || name.equals("datetime")) {
            boolean keepsZone = type.endsWith("with time zone") || name.matches("timestamp_?l?tz");
            return keepsZone
                    ? withZone(given, name)
                    : Times.wallClock(given.time(0).zoned());
        }
        if (TEXTS.contains(name)) {
            // A length, which may cut the text, is not kept with the type.
            require(type.equals(name));
            return new Value.Text(given.text(0));
        }
        return name.startsWith("bool")
                ? Value.Kind.BOOLEAN.parse(given.value(0).text()).orElseThrow()
                : number(given, name);
    }

    /** Snowflake's local time zone is the session's. */
    private static Value withZone(Arguments given, String name) {
        return name.endsWith("ltz")
                ? Times.instant(given.time(0).zoned())
                : Times.zoned(given.time(0).zoned());
    }

    /** Databricks cuts off a fraction where the others round it. */
    private static Value number(Arguments given, String name) {
        if (INTEGERS.contains(name)) {
            RoundingMode mode = given.dialect() == Dialect.DATABRICKS ? RoundingMode.DOWN : RoundingMode.HALF_UP;
            return Arithmetic.of(given.number(0).setScale(0, mode));
        }
        require(FLOATS.contains(name)
                || (DECIMALS.contains(name) && given.number(0).scale() <= 0));
        return Arithmetic.of(given.number(0));
    }
}
