package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Value;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Arrays;
import java.util.Locale;

/** SQL's functions that add to, truncate and subtract dates and times. */
final class Calendar {
    private static final String WEEK_FROM = "week(";

    private Calendar() {}

    static void define(Functions all) {
        all.strict("date_add datetime_add timestamp_add dateadd timestampadd timeadd", Calendar::later);
        all.strict("date_sub datetime_sub timestamp_sub", given -> shifted(given, -1));
        all.strict("add_months", Calendar::monthsLater);
        all.strict("date_trunc datetime_trunc timestamp_trunc", Calendar::truncated);
        all.strict(
                "trunc",
                given -> truncated(given, 0, weeksFromMonday(given.atMost(2).text(1))));
        all.strict("last_day last_day_of_month", Calendar::lastDay);
        all.strict(
                "next_day",
                given -> Times.day(given.time(0).zoned().with(TemporalAdjusters.next(weekday(given.text(1))))));
        all.strict(
                "previous_day",
                given -> Times.day(given.time(0).zoned().with(TemporalAdjusters.previous(weekday(given.text(1))))));
        all.strict("date_diff datediff timestamp_diff timestampdiff", Calendar::difference);
        all.strict("datetime_diff", given -> boundaries(given.text(2), given.time(1), given.time(0)));
    }

    /** {@code (time, interval)}, {@code (date, days)} or {@code (unit, count, time)}. */
    private static Value later(Arguments given) {
        return given.count() == 3 ? Span.of(given.number(1), given.text(0)).after(given.time(2)) : shifted(given, 1);
    }

    /** Databricks makes a date of a time. */
    private static Value shifted(Arguments given, int sign) {
        Value.Time start = given.atMost(2).time(0);
        return Span.of(given.value(1))
                .times(sign)
                .after(given.dialect() == Dialect.DATABRICKS ? Times.day(start.zoned()) : start);
    }

    /** From a month's last day, Snowflake goes to another last day, and Databricks to the same day's number. */
    private static Value monthsLater(Arguments given) {
        Value.Time start = given.time(0);
        Value.Time end = new Span(given.integer(1), Grain.MONTH).after(start);
        if (given.dialect() == Dialect.DATABRICKS) {
            return Times.day(end.zoned());
        }
        if (daysLeftInMonth(start) > 0 || daysLeftInMonth(end) == 0) {
            return end;
        }
        require(given.dialect() == Dialect.SNOWFLAKE);
        return new Span(daysLeftInMonth(end), Grain.DAY).after(end);
    }

    private static int daysLeftInMonth(Value.Time time) {
        return time.zoned().toLocalDate().lengthOfMonth() - time.zoned().getDayOfMonth();
    }

    /** {@code (time, unit[, zone])} or {@code (unit, time)}. */
    private static Value truncated(Arguments given) {
        return isUnit(given.value(0))
                ? truncated(given.atMost(2), 1, weeksFromMonday(given.text(0)))
                : truncated(given, 0, given.text(1));
    }

    private static Value truncated(Arguments given, int position, String unit) {
        ZonedDateTime start = floor(given.timeIn(position, 2), unit);
        if (given.count() > 2) {
            return Times.instant(start);
        }
        return given.time(position) instanceof Value.Date ? Times.day(start) : Times.zoned(start);
    }

    private static boolean isUnit(Value value) {
        return value instanceof Value.Text && Units.grain(value.text()).isPresent();
    }

    /** The dialects that write the unit first begin their weeks on Monday. */
    static String weeksFromMonday(String unit) {
        return Units.grain(unit).filter(Grain.WEEK::equals).isPresent() ? Grain.ISOWEEK.name() : unit;
    }

    private static ZonedDateTime floor(ZonedDateTime time, String unit) {
        if (unit.startsWith(WEEK_FROM)) {
            DayOfWeek first = weekday(unit.substring(WEEK_FROM.length(), unit.length() - 1));
            return Grain.DAY.floor(time.with(TemporalAdjusters.previousOrSame(first)));
        }
        return unit.equalsIgnoreCase("isoyear")
                ? Grain.ISOWEEK.floor(time.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1))
                : grain(unit).floor(time);
    }

    private static Grain grain(String unit) {
        return unit.startsWith(WEEK_FROM) ? Grain.WEEK : Units.grain(unit).orElseThrow();
    }

    private static DayOfWeek weekday(String name) {
        require(name.length() >= 2);
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> day.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow();
    }

    /** {@code (time[, unit])}. */
    private static Value lastDay(Arguments given) {
        String written = given.count() == 1 ? Grain.MONTH.name() : given.text(1);
        String unit = given.dialect().isGoogleSql() ? written : weeksFromMonday(written);
        return Times.day(grain(unit).add(floor(given.time(0).zoned(), unit), 1).minusDays(1));
    }

    /**
     * {@code (end, start)}, {@code (end, start, unit)} or {@code (unit, start, end)}. Snowflake, and BigQuery for dates,
     * count the boundaries that are crossed. The others count the whole units that pass.
     */
    private static Value difference(Arguments given) {
        if (given.count() == 2) {
            return boundaries(Grain.DAY.name(), given.time(1), given.time(0));
        }
        if (isUnit(given.value(0))) {
            return given.dialect() == Dialect.SNOWFLAKE
                    ? boundaries(weeksFromMonday(given.text(0)), given.time(1), given.time(2))
                    : elapsed(given.text(0), given.time(1), given.time(2));
        }
        boolean ofDates = given.time(0) instanceof Value.Date && given.time(1) instanceof Value.Date;
        return ofDates || grain(given.text(2)).compareTo(Grain.DAY) > 0
                ? boundaries(given.text(2), given.time(1), given.time(0))
                : elapsed(given.text(2), given.time(1), given.time(0));
    }

    private static Value boundaries(String unit, Value.Time start, Value.Time end) {
        ZonedDateTime from = Times.wallClock(start.zoned()).zoned();
        ZonedDateTime to = Times.wallClock(end.zoned()).zoned();
        return Value.of(grain(unit).between(floor(from, unit), floor(to, unit)));
    }

    /** Engines differ on whether a month has passed from the 31st to a shorter month's last day. */
    private static Value elapsed(String unit, Value.Time start, Value.Time end) {
        require(grain(unit).compareTo(Grain.MONTH) < 0
                || Math.max(start.zoned().getDayOfMonth(), end.zoned().getDayOfMonth()) <= 28
                || Math.min(daysLeftInMonth(start), daysLeftInMonth(end)) > 0);
        return Value.of(grain(unit).between(start.zoned(), end.zoned()));
    }
}
