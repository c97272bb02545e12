package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** SQL's functions that give a part of a date or time as a number. */
final class TimeParts {
    private static final Map<String, TemporalField> FIELDS = fields();

    private TimeParts() {}

    static void define(Functions all) {
        all.strict(
                "extract date_part datepart",
                given -> part(given.text(0), given.time(1).zoned(), given.dialect()));
        for (String name : FIELDS.keySet()) {
            all.strict(name, given -> part(name, given.atMost(1).time(0).zoned(), given.dialect()));
        }
        all.strict(
                "weekday",
                given -> Value.of(given.time(0).zoned().getDayOfWeek().getValue() - 1L));
        all.strict(
                "unix_date",
                given -> Value.of(given.time(0).zoned().toLocalDate().toEpochDay()));
        all.strict("unix_seconds", given -> Value.of(given.time(0).instant().getEpochSecond()));
        all.strict("unix_millis", given -> Value.of(given.time(0).instant().toEpochMilli()));
        all.strict(
                "unix_micros",
                given -> Value.of(seconds(given).movePointRight(6).longValue()));
        all.strict("to_unixtime", given -> Arithmetic.of(seconds(given)));
        all.strict("unix_timestamp", TimeParts::unixTimestamp);
    }

    private static Map<String, TemporalField> fields() {
        Map<String, TemporalField> fields = new HashMap<>();
        Map.of(
                        "year", ChronoField.YEAR,
                        "quarter", IsoFields.QUARTER_OF_YEAR,
                        "month", ChronoField.MONTH_OF_YEAR,
                        "day dayofmonth day_of_month", ChronoField.DAY_OF_MONTH,
                        "doy dayofyear day_of_year", ChronoField.DAY_OF_YEAR,
                        "dow dayofweek day_of_week dayofweekiso", ChronoField.DAY_OF_WEEK,
                        "week weekofyear week_of_year isoweek weekiso", IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                        "isoyear yow year_of_week", IsoFields.WEEK_BASED_YEAR,
                        "hour", ChronoField.HOUR_OF_DAY,
                        "minute", ChronoField.MINUTE_OF_HOUR)
                .forEach((names, field) -> {
                    for (String name : names.split(" ", 0)) {
                        fields.put(name, field);
                    }
                });
        return Map.copyOf(fields);
    }

    private static Value part(String unit, ZonedDateTime time, Dialect dialect) {
        String name = unit.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "date" -> Times.day(time);
            case "epoch", "epoch_second" -> Value.of(time.toEpochSecond());
            case "epoch_millisecond" -> Value.of(time.toInstant().toEpochMilli());
            case "dow", "dayofweek", "day_of_week" -> Value.of(dayOfWeek(time, dialect));
            case "week" ->
                // BigQuery's first week begins on the first Sunday; the days before it are week 0.
                Value.of(
                        dialect.isGoogleSql()
                                ? (time.getDayOfYear() + 7 - dayOfWeek(time, dialect)) / 7
                                : time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            default -> Value.of(time.get(Optional.ofNullable(FIELDS.get(name)).orElseThrow()));
        };
    }

    private static int dayOfWeek(ZonedDateTime time, Dialect dialect) {
        int fromSunday = time.get(WeekFields.SUNDAY_START.dayOfWeek());
        return switch (dialect) {
            case GENERIC, BIGQUERY, DATABRICKS -> fromSunday;
            case SNOWFLAKE -> fromSunday - 1;
            case TRINO -> time.getDayOfWeek().getValue();
        };
    }

    private static BigDecimal seconds(Arguments given) {
        Instant time = given.time(0).instant();
        return BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
    }

    private static Value unixTimestamp(Arguments given) {
        Instant time = given.atMost(1).count() == 0
                ? given.bindings().now()
                : given.time(0).instant();
        return Value.of(time.getEpochSecond());
    }
}
