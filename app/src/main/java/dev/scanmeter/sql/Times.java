package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.TimeText;
import dev.scanmeter.model.Value;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** SQL's functions of dates and times, on values. Each throws where it has no sure answer. */
final class Times {
    private static final Map<String, String> FORMATS =
            Map.of("%F", "uuuu-MM-dd", "%Y-%m-%d", "uuuu-MM-dd", "%Y%m%d", "uuuuMMdd", "%Y-%m", "uuuu-MM");

    private Times() {}

    /** The value as a date or a time, which text can spell. */
    static Value.Time time(Value value) {
        if (value instanceof Value.Time time) {
            return time;
        }
        return time(Value.Kind.DATE
                .parse(value.text())
                .or(() -> Value.Kind.TIMESTAMP.parse(value.text()))
                .orElseThrow());
    }

    /** The zone that is the last operand, at that position; UTC if it is left out. */
    static ZoneId zone(List<Value> operands, int position) {
        require(operands.size() <= position + 1);
        return operands.size() > position ? ZoneId.of(operands.get(position).text()) : ZoneOffset.UTC;
    }

    /** {@code (time[, zone])} or {@code (year, month, day)}. */
    static Value date(List<Value> operands) {
        if (operands.size() != 3) {
            return day(in(operands.get(0), zone(operands, 1)));
        }
        int[] parts = operands.stream()
                .mapToInt(part -> Constants.number(part).intValueExact())
                .toArray();
        return day(LocalDate.of(parts[0], parts[1], parts[2]).atStartOfDay(ZoneOffset.UTC));
    }

    /** {@code (time[, zone])}: what clocks in the zone show at that instant. */
    static Value datetime(List<Value> operands) {
        return instant(in(operands.get(0), zone(operands, 1)).withZoneSameLocal(ZoneOffset.UTC));
    }

    /** {@code (civil time[, zone])}: the instant at which clocks in the zone show it. */
    static Value timestamp(List<Value> operands) {
        ZoneId zone = zone(operands, 1);
        if (operands.get(0) instanceof Value.Text text) {
            return instant(TimeText.instant(text.text(), zone).orElseThrow().atZone(zone));
        }
        return instant(in(operands.get(0), ZoneOffset.UTC).withZoneSameLocal(zone));
    }

    static Value plus(Value start, long count, Grain grain) {
        return like(start, grain, grain.add(in(start, ZoneOffset.UTC), count));
    }

    /** {@code (time, unit[, zone])} or {@code (unit, time)}. */
    static Value truncated(List<Value> operands) {
        Optional<Grain> leading = Grain.named(operands.get(0).text()).map(Times::fromMonday);
        Value time = operands.get(leading.isPresent() ? 1 : 0);
        Grain grain = leading.or(() -> Grain.named(operands.get(1).text())).orElseThrow();
        require(operands.size() == 2 || !(time(time) instanceof Value.Date));
        return like(time, grain, grain.floor(in(time, zone(operands, 2))));
    }

    /** The dialects that write the unit first begin their weeks on Monday. */
    static Grain fromMonday(Grain grain) {
        return grain == Grain.WEEK ? Grain.ISOWEEK : grain;
    }

    /** {@code (time[, unit])}. */
    static Value lastDay(List<Value> operands) {
        Grain grain = operands.size() == 1
                ? Grain.MONTH
                : Grain.named(operands.get(1).text()).orElseThrow();
        require(grain.compareTo(Grain.MONTH) >= 0);
        return day(
                grain.add(grain.floor(in(operands.get(0), ZoneOffset.UTC)), 1).minusDays(1));
    }

    static Value part(String unit, Value value) {
        ZonedDateTime time = in(value, ZoneOffset.UTC);
        return switch (unit.toUpperCase(Locale.ROOT)) {
            case "DATE" -> day(time);
            case "YEAR" -> Value.of(time.getYear());
            case "MONTH" -> Value.of(time.getMonthValue());
            case "DAY" -> Value.of(time.getDayOfMonth());
            case "HOUR" -> Value.of(time.getHour());
            default -> throw new IllegalArgumentException();
        };
    }

    static Value parsed(String format, String text) {
        return day(LocalDate.parse(text, formatter(format)).atStartOfDay(ZoneOffset.UTC));
    }

    static Value formatted(String format, Value time) {
        return new Value.Text(formatter(format).format(in(time, ZoneOffset.UTC)));
    }

    private static DateTimeFormatter formatter(String format) {
        return DateTimeFormatter.ofPattern(
                Optional.ofNullable(FORMATS.get(format)).orElseThrow(), Locale.ROOT);
    }

    private static ZonedDateTime in(Value value, ZoneId zone) {
        return time(value).instant().atZone(zone);
    }

    /** A date stays one under units of whole days. */
    private static Value like(Value original, Grain grain, ZonedDateTime result) {
        return time(original) instanceof Value.Date && grain.isWholeDays() ? day(result) : instant(result);
    }

    private static Value day(ZonedDateTime time) {
        return new Value.Date(inSqlRange(time).toLocalDate());
    }

    private static Value instant(ZonedDateTime time) {
        return new Value.Timestamp(inSqlRange(time).toInstant());
    }

    private static ZonedDateTime inSqlRange(ZonedDateTime time) {
        require(time.getYear() >= 1 && time.getYear() <= 9999);
        return time;
    }
}
