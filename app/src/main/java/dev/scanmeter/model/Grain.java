package dev.scanmeter.model;

import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A unit of time in SQL. */
public enum Grain {
    MICROSECOND(ChronoUnit.MICROS, 1),
    MILLISECOND(ChronoUnit.MILLIS, 1),
    SECOND(ChronoUnit.SECONDS, 1),
    MINUTE(ChronoUnit.MINUTES, 1),
    HOUR(ChronoUnit.HOURS, 1),
    DAY(ChronoUnit.DAYS, 1),
    /** Begins on Sunday. */
    WEEK(ChronoUnit.WEEKS, 1),
    /** Begins on Monday. */
    ISOWEEK(ChronoUnit.WEEKS, 1),
    MONTH(ChronoUnit.MONTHS, 1),
    QUARTER(ChronoUnit.MONTHS, 3),
    YEAR(ChronoUnit.YEARS, 1);

    private static final Map<String, Grain> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Grain::name, grain -> grain));

    private final ChronoUnit unit;
    private final int multiple;

    Grain(ChronoUnit unit, int multiple) {
        this.unit = unit;
        this.multiple = multiple;
    }

    /** By its name in any letter case, singular or plural. */
    public static Optional<Grain> named(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        return Optional.ofNullable(BY_NAME.get(upper.endsWith("S") ? upper.substring(0, upper.length() - 1) : upper));
    }

    public boolean isWholeDays() {
        return unit.isDateBased();
    }

    public ZonedDateTime add(ZonedDateTime time, long count) {
        return time.plus(Math.multiplyExact(count, multiple), unit);
    }

    /** The whole units from one time to another. */
    public long between(ZonedDateTime start, ZonedDateTime end) {
        return unit.between(start, end) / multiple;
    }

    /** The start of the unit that holds the time. */
    public ZonedDateTime floor(ZonedDateTime time) {
        ZonedDateTime inFirstDay = switch (this) {
            case MICROSECOND, MILLISECOND, SECOND, MINUTE, HOUR, DAY -> time;
            case WEEK -> time.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
            case ISOWEEK -> time.with(DayOfWeek.MONDAY);
            case MONTH -> time.withDayOfMonth(1);
            case QUARTER -> time.with(IsoFields.DAY_OF_QUARTER, 1);
            case YEAR -> time.withDayOfYear(1);
        };
        return inFirstDay.truncatedTo(isWholeDays() ? ChronoUnit.DAYS : unit);
    }
}
