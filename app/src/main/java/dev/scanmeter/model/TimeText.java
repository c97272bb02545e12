package dev.scanmeter.model;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times as SQL and metadata files spell them. A day or zone that does not exist throws DateTimeException. */
public final class TimeText {
    private static final String DAY = "(\\d{4})[-/](\\d{1,2})[-/](\\d{1,2})";
    private static final String PLAIN_DAY = "0000-00-00";
    private static final Pattern DATE = Pattern.compile(DAY);
    private static final Pattern TIMESTAMP = Pattern.compile(
            DAY + "(?:[Tt ](\\d{1,2})(?::(\\d{1,2})(?::(\\d{1,2})(?:\\.(\\d{1,9}))?)?)?)? ?([A-Za-z+-][\\w/:+-]*)?");

    private TimeText() {}

    static Optional<LocalDate> date(String text) {
        if (isPlainDay(text)) {
            return Optional.of(plainDay(text));
        }
        Matcher parts = DATE.matcher(text);
        return parts.matches() ? Optional.of(day(parts)) : Optional.empty();
    }

    /** The zone applies where the text names none. */
    public static Optional<Instant> instant(String text, ZoneId zone) {
        if (isPlainDay(text) && zone instanceof ZoneOffset offset) {
            return Optional.of(Instant.ofEpochSecond(plainDay(text).toEpochSecond(LocalTime.MIDNIGHT, offset)));
        }
        return zoned(text, zone).map(ZonedDateTime::toInstant);
    }

    /** In the zone that the text names, else in the one given. */
    public static Optional<ZonedDateTime> zoned(String text, ZoneId zone) {
        Matcher parts = TIMESTAMP.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        int nanos = parts.group(7) == null ? 0 : Integer.parseInt((parts.group(7) + "00000000").substring(0, 9));
        LocalTime time = LocalTime.of(number(parts, 4), number(parts, 5), number(parts, 6), nanos);
        ZoneId named = parts.group(8) == null ? zone : ZoneId.of(parts.group(8));
        return Optional.of(day(parts).atTime(time).atZone(named));
    }

    /** The spelling of nearly every filter's and partition's day, which is read without a regular expression. */
    private static boolean isPlainDay(String text) {
        boolean plain = text.length() == PLAIN_DAY.length();
        for (int at = 0; plain && at < text.length(); at++) {
            char found = text.charAt(at);
            plain = PLAIN_DAY.charAt(at) == (found >= '0' && found <= '9' ? '0' : found);
        }
        return plain;
    }

    private static LocalDate plainDay(String text) {
        return LocalDate.of(
                Integer.parseInt(text, 0, 4, 10), Integer.parseInt(text, 5, 7, 10), Integer.parseInt(text, 8, 10, 10));
    }

    private static LocalDate day(Matcher parts) {
        return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
    }

    private static int number(Matcher parts, int group) {
        return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
    }
}
