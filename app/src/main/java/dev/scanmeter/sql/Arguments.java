package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.TimeText;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;

/** The values that a function is called with. Asking for one as what it cannot be throws. */
record Arguments(List<Value> values, Dialect dialect, Bindings bindings) {
    int count() {
        return values.size();
    }

    /** The same, once it is sure that no argument changes the function's meaning unnoticed. */
    Arguments atMost(int count) {
        require(count() <= count);
        return this;
    }

    Value value(int position) {
        return values.get(position);
    }

    /** Only text, dates and whole numbers are spelled alike by all engines. */
    String text(int position) {
        Value value = value(position);
        require(value instanceof Value.Text
                || value instanceof Value.Date
                || (value instanceof Value.Numeric number && number.value().scale() <= 0));
        return value.text();
    }

    BigDecimal number(int position) {
        return Arithmetic.number(value(position));
    }

    int integer(int position) {
        return number(position).intValueExact();
    }

    /** A date or a time, which text can spell. Trino and Snowflake keep the zone that the text names. */
    Value.Time time(int position) {
        if (value(position) instanceof Value.Time time) {
            return time;
        }
        String text = text(position).strip();
        if (Value.Kind.DATE.parse(text).orElse(Value.NULL) instanceof Value.Time date) {
            return date;
        }
        ZonedDateTime time = TimeText.zoned(text, ZoneOffset.UTC).orElseThrow();
        return dialect == Dialect.TRINO || dialect == Dialect.SNOWFLAKE ? Times.zoned(time) : Times.instant(time);
    }

    /** The time as clocks show it in the zone at the other position, or in its own if that is left out. */
    ZonedDateTime timeIn(int position, int zonePosition) {
        ZonedDateTime time = time(position).zoned();
        return atMost(zonePosition + 1).count() > zonePosition ? time.withZoneSameInstant(zone(zonePosition)) : time;
    }

    /** UTC if it is left out. */
    ZoneId zone(int position) {
        return position < count() ? Times.zone(value(position)) : ZoneOffset.UTC;
    }
}
