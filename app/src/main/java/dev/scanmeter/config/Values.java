package dev.scanmeter.config;

import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.Numbers;
import dev.scanmeter.files.Quantities;
import dev.scanmeter.files.Times;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The types of value that sections share. */
final class Values {
    private static final long MAX_DOLLARS = 1_000_000_000;
    private static final int MAX_PORT = 65_535;

    private Values() {}

    static BigDecimal dollars(Setting setting) {
        return setting.as(
                "an amount of dollars from 0 to a billion, such as 6.25",
                text -> Numbers.inRange(Numbers.decimal(text.replaceFirst("^\\$", "")), MAX_DOLLARS));
    }

    static long bytes(Setting setting) {
        return setting.as("a size such as 10MiB, 1.5TB or 1048576", Quantities::bytes);
    }

    static BigDecimal bytesInUnit(Setting setting) {
        return setting.as("a unit of size such as bytes, MB or GiB", Quantities::bytesInUnit);
    }

    static BigDecimal millisInUnit(Setting setting) {
        return setting.as(
                "a unit of time from nanoseconds to hours, such as us, ms or seconds",
                text -> new BigDecimal(
                        switch (text.toLowerCase(Locale.ROOT)) {
                            case "ns", "nanos", "nanosecond", "nanoseconds" -> "0.000001";
                            case "us", "µs", "μs", "micros", "microsecond", "microseconds" -> "0.001";
                            case "ms", "millis", "millisecond", "milliseconds" -> "1";
                            case "s", "sec", "second", "seconds" -> "1000";
                            case "min", "minute", "minutes" -> "60000";
                            case "h", "hour", "hours" -> "3600000";
                            default -> throw unexpected();
                        }));
    }

    /** From 1 to {@code max}, with or without its unit after it. */
    static int positive(Setting setting, int max, String unit) {
        return setting.as("a whole number from 1 to " + max, text -> {
            String digits = text.endsWith(unit) ? text.substring(0, text.length() - unit.length()) : text;
            long number = Numbers.count(digits, max);
            if (number == 0) {
                throw unexpected();
            }
            return (int) number;
        });
    }

    static LocalDate date(Setting setting) {
        return setting.as("a date such as 2027-01-31", text -> {
            if (text.contains(":") || !Times.looksLikeDate(text)) {
                throw unexpected();
            }
            try {
                return LocalDate.ofInstant(Times.instant(text, ZoneOffset.UTC), ZoneOffset.UTC);
            } catch (BadValueException e) {
                throw unexpected();
            }
        });
    }

    static Duration duration(Setting setting) {
        return setting.as("a length of time such as 90s, 15m, 6h or 7d", Quantities::duration);
    }

    /** Empty if it is turned off. */
    static <T> Optional<T> unlessOff(Optional<Setting> given, Function<Setting, T> reader, T usual) {
        return given.isEmpty()
                ? Optional.of(usual)
                : given.filter(setting -> !setting.name().matches("(?i)off|false|no|never"))
                        .map(reader);
    }

    static boolean flag(Setting setting) {
        return setting.as("true or false", text -> {
            if (!text.matches("(?i)true|yes|on|false|no|off")) {
                throw unexpected();
            }
            return text.matches("(?i)true|yes|on");
        });
    }

    static ZoneId zone(Setting setting) {
        return setting.as("a time zone such as UTC or America/Los_Angeles", text -> {
            try {
                return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                        .filter(text.replace(' ', '_')::equalsIgnoreCase)
                        .findFirst()
                        .orElse(text));
            } catch (DateTimeException e) {
                throw unexpected();
            }
        });
    }

    /** No error shows it, since it may hold a secret. */
    static URI url(Setting setting) {
        String problem = setting.key() + " must be a URL that starts with https:// or http://, with no spaces"
                + " and a host name of letters, digits, dots and hyphens";
        try {
            URI url = new URI(setting.text().strip());
            if (url.getHost() == null
                    || url.getPort() > MAX_PORT
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
                throw setting.error(problem);
            }
            return url;
        } catch (URISyntaxException showsTheUrl) {
            throw setting.error(problem);
        }
    }

    /** One of the constants, in any letter case. */
    static <E extends Enum<E>> E choice(Setting setting, E[] constants) {
        String names = Arrays.stream(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
        return setting.as(
                "one of " + names,
                text -> Arrays.stream(constants)
                        .filter(constant -> constant.name().equalsIgnoreCase(text))
                        .findFirst()
                        .orElseThrow(Values::unexpected));
    }

    /** For a conversion to throw: {@link Setting#as} says what was expected. */
    static BadValueException unexpected() {
        return new BadValueException("is not what is expected");
    }
}
