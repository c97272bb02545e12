package dev.scanmeter.catalog.bigquery;

import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.Numbers;
import dev.scanmeter.files.Times;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Function;

/** One record of an export. */
interface Row {
    /** Empty if the field is null or absent, which JSON exports do not tell apart. */
    String get(String key);

    default boolean has(String key) {
        return !get(key).isEmpty();
    }

    default boolean hasAny(String... keys) {
        for (String key : keys) {
            if (has(key)) {
                return true;
            }
        }
        return false;
    }

    default boolean isYes(String key) {
        return get(key).equalsIgnoreCase("yes") || get(key).equalsIgnoreCase("true");
    }

    default long count(String key) {
        return as(key, text -> Numbers.count(text, 1L << 60));
    }

    default Optional<Instant> time(String key) {
        return has(key) ? Optional.of(as(key, text -> Times.instant(text, ZoneOffset.UTC))) : Optional.empty();
    }

    /** Converts a field that must be there, and names it in any complaint. */
    default <T> T as(String key, Function<String, T> conversion) {
        String text = get(key);
        if (text.isEmpty()) {
            throw new BadValueException(key + " is missing");
        }
        try {
            return conversion.apply(text);
        } catch (BadValueException e) {
            throw e.in(key);
        }
    }
}
