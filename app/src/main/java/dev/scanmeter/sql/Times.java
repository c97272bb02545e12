package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.TimeText;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** SQL's functions that make dates and times, and move them between zones. A time without a zone is held as in UTC. */
final class Times {
    private Times() {}

    static void define(Functions all) {
        all.strict(
                "current_date today curdate",
                given -> new Value.Date(given.bindings().today(given.zone(0))));
        all.strict("current_timestamp now getdate sysdate systimestamp localtimestamp", given -> now(given));
        all.strict("current_datetime", given -> wallClock(now(given).instant().atZone(given.zone(0))));
        all.strict("date", Times::date);
        all.strict("date_from_parts datefromparts make_date", given -> day(fromParts(given.atMost(3))));
        all.strict("timestamp_from_parts timestamp_ntz_from_parts make_timestamp", given -> instant(fromParts(given)));
        all.strict("from_iso8601_date", given -> day(given.time(0).zoned()));
        all.strict("from_iso8601_timestamp", given -> zoned(given.time(0).zoned()));
        all.strict("datetime", given -> wallClock(given.count() > 2 ? fromParts(given) : given.timeIn(0, 1)));
        all.strict("timestamp", Times::timestamp);
        all.strict("at_timezone", given -> zoned(given.timeIn(0, 1)));
        all.strict("with_timezone", given -> zoned(shownIn(given.time(0), given.zone(1))));
        all.strict("from_utc_timestamp", given -> wallClock(given.timeIn(0, 1)));
        all.strict("to_utc_timestamp", given -> instant(shownIn(given.time(0), given.zone(1))));
        all.strict("convert_timezone", Times::converted);
        all.strict("timestamp_seconds", given -> sinceEpoch(given.number(0), 0));
        all.strict("timestamp_millis", given -> sinceEpoch(given.number(0), 3));
        all.strict("timestamp_micros", given -> sinceEpoch(given.number(0), 6));
        all.strict(
                "date_from_unix_date",
                given -> day(LocalDate.ofEpochDay(given.integer(0)).atStartOfDay(ZoneOffset.UTC)));
        all.strict("from_unixtime", Times::fromUnixTime);
    }

    static ZoneId zone(Value name) {
        return name.text().equalsIgnoreCase("UTC") ? ZoneOffset.UTC : ZoneId.of(name.text());
    }

    private static Value.Time now(Arguments given) {
        return new Value.Timestamp(given.bindings().now());
    }

    /** {@code (time[, zone])} or {@code (year, month, day)}. */
    private static Value date(Arguments given) {
        return day(given.count() == 3 ? fromParts(given) : given.timeIn(0, 1));
    }

    /** Snowflake carries a part that is out of range into the next, as in month 13. The others refuse it. */
    private static ZonedDateTime fromParts(Arguments given) {
        ZonedDateTime day = given.atMost(6).dialect() == Dialect.SNOWFLAKE
                ? LocalDate.of(given.integer(0), 1, 1)
                        .plusMonths(given.integer(1) - 1L)
                        .plusDays(given.integer(2) - 1L)
                        .atStartOfDay(ZoneOffset.UTC)
                : LocalDate.of(given.integer(0), given.integer(1), given.integer(2))
                        .atStartOfDay(ZoneOffset.UTC);
        return given.count() == 3
                ? day
                : day.plusHours(given.integer(3)).plusMinutes(given.integer(4)).plusSeconds(given.integer(5));
    }

    /** {@code (civil time[, zone])}: the instant at which clocks in the zone show it. */
    private static Value timestamp(Arguments given) {
        if (given.atMost(2).count() == 1) {
            return zoned(given.time(0).zoned());
        }
        return instant(
                given.value(0) instanceof Value.Text text
                        ? TimeText.zoned(text.text(), given.zone(1)).orElseThrow()
                        : shownIn(given.time(0), given.zone(1)));
    }

    /** {@code ([source, ]target, time)}. Snowflake's shorter form keeps an offset, and not the zone's rules. */
    private static Value converted(Arguments given) {
        if (given.count() == 3) {
            return wallClock(shownIn(given.time(2), given.zone(0)).withZoneSameInstant(given.zone(1)));
        }
        ZonedDateTime time = given.time(1).instant().atZone(given.zone(0));
        return given.dialect() == Dialect.SNOWFLAKE ? zoned(time.withFixedOffsetZone()) : wallClock(time);
    }

    /** The second argument is a format in Databricks, and a zone in Trino. */
    private static Value fromUnixTime(Arguments given) {
        Value.Time time = sinceEpoch(given.atMost(2).number(0), 0);
        if (given.dialect() == Dialect.DATABRICKS) {
            return TimeFormats.JAVA.format(given.count() > 1 ? given.text(1) : "yyyy-MM-dd HH:mm:ss", time.zoned());
        }
        return zoned(time.instant().atZone(given.zone(1)));
    }

    /** The count is of seconds at scale 0, and of milliseconds at scale 3. */
    static Value.Time sinceEpoch(BigDecimal count, int scale) {
        require(scale >= 0 && scale <= 9);
        BigDecimal seconds = count.movePointLeft(scale);
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        long nanos = seconds.subtract(whole).movePointRight(9).longValue();
        return instant(Instant.ofEpochSecond(whole.longValueExact(), nanos).atZone(ZoneOffset.UTC));
    }

    private static ZonedDateTime shownIn(Value.Time civil, ZoneId zone) {
        return civil.zoned().toLocalDateTime().atZone(zone);
    }

    static Value.Time day(ZonedDateTime time) {
        return new Value.Date(inSqlRange(time).toLocalDate());
    }

    static Value.Time instant(ZonedDateTime time) {
        return new Value.Timestamp(inSqlRange(time).toInstant());
    }

    /** What clocks in its zone show, without the zone. */
    static Value.Time wallClock(ZonedDateTime time) {
        return instant(time.withZoneSameLocal(ZoneOffset.UTC));
    }

    static Value.Time zoned(ZonedDateTime time) {
        return time.getZone().equals(ZoneOffset.UTC) ? instant(time) : new Value.Zoned(inSqlRange(time));
    }

    private static ZonedDateTime inSqlRange(ZonedDateTime time) {
        require(time.getYear() >= 1 && time.getYear() <= 9999);
        return time;
    }
}
