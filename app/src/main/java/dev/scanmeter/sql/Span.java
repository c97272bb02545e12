package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time. As a value it is the text that SQL gives an interval, such as "3 days". */
record Span(long count, Grain grain) {
    private static final Pattern SPELLING = Pattern.compile(" *([+-]?\\d{1,18}) *([A-Za-z]+) *");

    static Span of(BigDecimal count, String unit) {
        return new Span(count.longValueExact(), Units.grain(unit).orElseThrow());
    }

    /** A bare number counts days. */
    static Span of(Value value) {
        Matcher parts = SPELLING.matcher(value.text());
        return parts.matches()
                ? of(new BigDecimal(parts.group(1)), parts.group(2))
                : new Span(Arithmetic.number(value).longValueExact(), Grain.DAY);
    }

    static boolean isSpelledBy(Value value) {
        return value instanceof Value.Text && SPELLING.matcher(value.text()).matches();
    }

    Value value() {
        return new Value.Text(count + " " + grain);
    }

    Span times(long factor) {
        return new Span(Math.multiplyExact(count, factor), grain);
    }

    /** A date stays one under units of whole days. */
    Value.Time after(Value.Time start) {
        ZonedDateTime end = grain.add(start.zoned(), count);
        return start instanceof Value.Date && grain.isWholeDays() ? Times.day(end) : Times.zoned(end);
    }
}
