package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Value;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.Collectors;

/** Works out constant expressions for one run. The session's time zone is UTC. */
final class Constants {
    private static final int MAX_DIGITS = 80;
    private static final Map<String, Function> FUNCTIONS = functions();

    private final Bindings bindings;

    /** Throws, in any of the ways that {@link #evaluate} catches, for operands that it has no answer for. */
    private interface Function {
        Value apply(Constants constants, List<Expr> operands);
    }

    /** A length of time. */
    private record Span(long count, Grain grain) {}

    Constants(Bindings bindings) {
        this.bindings = bindings;
    }

    /** Whether the function gives the same result throughout a run for the same operands. */
    static boolean knows(String function) {
        return FUNCTIONS.containsKey(function)
                || List.of("interval", ParserText.SPAN_FUNCTION, "generate_array")
                        .contains(function);
    }

    /** Empty if it is not constant, or if what an engine would make of it is in doubt. */
    Optional<Value> evaluate(Expr expr) {
        if (!Conditions.isFixed(expr)) {
            return Optional.empty();
        }
        try {
            Value value = value(expr);
            // Other escapes, such as \x41, are not decoded.
            return value instanceof Value.Text text && text.text().contains("\\")
                    ? Optional.empty()
                    : Optional.of(value);
        } catch (DateTimeException
                | ArithmeticException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | NoSuchElementException noAnswer) {
            return Optional.empty();
        }
    }

    private static Map<String, Function> functions() {
        Map<String, Function> all = new HashMap<>();
        define(all, "+", (self, operands) -> self.sum(operands, 1));
        define(all, "-", (self, operands) -> self.sum(operands, -1));
        define(all, "*", Constants::product);
        define(all, "|| concat", Constants::concatenation);
        define(all, "cast", (self, operands) -> cast(self.value(operands.get(0)), self.text(operands.get(1))));
        define(all, "numeric bignumeric decimal", (self, operands) -> numeric(number(self.only(operands))));
        define(all, "current_date today curdate", Constants::today);
        define(all, "current_timestamp now getdate sysdate localtimestamp current_datetime", Constants::now);
        define(all, "date date_from_parts make_date", (self, operands) -> Times.date(self.values(operands)));
        define(all, "to_date from_iso8601_date", (self, operands) -> Times.date(List.of(self.only(operands))));
        define(all, "datetime", (self, operands) -> Times.datetime(self.values(operands)));
        define(all, "timestamp", (self, operands) -> Times.timestamp(self.values(operands)));
        define(all, "to_timestamp from_iso8601_timestamp", (self, operands) -> cast(self.only(operands), "timestamp"));
        define(all, "timestamp_seconds from_unixtime", (self, operands) -> self.sinceEpoch(operands, Grain.SECOND));
        define(all, "timestamp_millis", (self, operands) -> self.sinceEpoch(operands, Grain.MILLISECOND));
        define(all, "timestamp_micros", (self, operands) -> self.sinceEpoch(operands, Grain.MICROSECOND));
        define(all, "date_add datetime_add timestamp_add dateadd timestampadd", Constants::later);
        define(all, "date_sub datetime_sub timestamp_sub", (self, operands) -> self.shifted(operands, -1));
        define(all, "add_months", Constants::monthsLater);
        define(
                all,
                "date_trunc datetime_trunc timestamp_trunc",
                (self, operands) -> Times.truncated(self.values(operands)));
        define(all, "last_day last_day_of_month", (self, operands) -> Times.lastDay(self.values(operands)));
        define(all, "extract", (self, operands) -> Times.part(self.text(operands.get(0)), self.value(operands.get(1))));
        define(
                all,
                "parse_date",
                (self, operands) -> Times.parsed(self.text(operands.get(0)), self.text(operands.get(1))));
        define(
                all,
                "format_date",
                (self, operands) -> Times.formatted(self.text(operands.get(0)), self.value(operands.get(1))));
        return Map.copyOf(all);
    }

    private static void define(Map<String, Function> all, String names, Function function) {
        for (String name : names.split(" ", 0)) {
            all.put(name, function);
        }
    }

    private Value value(Expr expr) {
        if (expr instanceof Expr.Slot slot) {
            return bindings.literal(slot.index());
        }
        if (expr instanceof Expr.Constant constant) {
            return constant.value();
        }
        Expr.Call call = (Expr.Call) expr;
        return Optional.ofNullable(FUNCTIONS.get(call.function())).orElseThrow().apply(this, call.operands());
    }

    private List<Value> values(List<Expr> operands) {
        List<Value> values = new ArrayList<>();
        for (Expr operand : operands) {
            values.add(value(operand));
        }
        return values;
    }

    private Value only(List<Expr> operands) {
        require(operands.size() == 1);
        return value(operands.get(0));
    }

    private String text(Expr expr) {
        Value value = value(expr);
        require(value instanceof Value.Text);
        return value.text();
    }

    private Value today(List<Expr> zone) {
        return new Value.Date(bindings.today(Times.zone(values(zone), 0)));
    }

    private Value now(List<Expr> zone) {
        List<Value> operands = values(zone);
        operands.add(0, new Value.Timestamp(bindings.now()));
        return Times.datetime(operands);
    }

    private Value sinceEpoch(List<Expr> operands, Grain grain) {
        return Times.plus(
                new Value.Timestamp(Instant.EPOCH), number(only(operands)).longValueExact(), grain);
    }

    private Value sum(List<Expr> operands, int sign) {
        boolean unary = operands.size() == 1;
        Value total = unary ? Value.of(0) : value(operands.get(0));
        for (Expr operand : operands.subList(unary ? 0 : 1, operands.size())) {
            if (total instanceof Value.Numeric number) {
                total = numeric(number.value().add(number(value(operand)).multiply(BigDecimal.valueOf(sign))));
            } else {
                total = shifted(total, operand, sign);
            }
        }
        return total;
    }

    private Value product(List<Expr> operands) {
        Value total = Value.of(1);
        for (Expr operand : operands) {
            total = numeric(number(total).multiply(number(value(operand))));
        }
        return total;
    }

    private Value concatenation(List<Expr> operands) {
        return new Value.Text(operands.stream().map(this::text).collect(Collectors.joining()));
    }

    /** {@code (time, interval)}, {@code (date, days)} or {@code (unit, count, time)}. */
    private Value later(List<Expr> operands) {
        if (operands.size() != 3) {
            return shifted(operands, 1);
        }
        Span span = span(value(operands.get(1)), text(operands.get(0)));
        return Times.plus(value(operands.get(2)), span.count(), span.grain());
    }

    private Value monthsLater(List<Expr> operands) {
        Value start = value(operands.get(0));
        // Engines differ on whether a month's last day leads to another last day.
        require(Times.time(start).instant().atZone(ZoneOffset.UTC).getDayOfMonth() < 28);
        return Times.plus(start, number(value(operands.get(1))).longValueExact(), Grain.MONTH);
    }

    private Value shifted(List<Expr> operands, int sign) {
        require(operands.size() == 2);
        return shifted(value(operands.get(0)), operands.get(1), sign);
    }

    private Value shifted(Value time, Expr by, int sign) {
        Span span = span(by);
        return Times.plus(time, Math.multiplyExact(span.count(), sign), span.grain());
    }

    /** A bare number counts days. */
    private Span span(Expr expr) {
        if (expr.isCall("interval")) {
            return span(value(expr.operands().get(0)), text(expr.operands().get(1)));
        }
        if (expr.isCall(ParserText.SPAN_FUNCTION)) {
            String[] words = only(expr.operands()).text().strip().split(" +", 2);
            return span(new Value.Text(words[0]), words[1]);
        }
        return span(value(expr), Grain.DAY.name());
    }

    private static Span span(Value count, String unit) {
        return new Span(number(count).longValueExact(), Grain.named(unit).orElseThrow());
    }

    private static Value cast(Value value, String type) {
        return switch (type) {
            case "date" -> Times.date(List.of(value));
            case "timestamp", "timestamp()", "datetime", "timestamp_ntz" -> Times.timestamp(List.of(value));
            case "int", "integer", "int64", "bigint", "smallint" ->
                Value.of(number(value).longValueExact());
            case "string", "varchar", "text" -> {
                require(value instanceof Value.Text || value instanceof Value.Date);
                yield new Value.Text(value.text());
            }
            default -> throw new IllegalArgumentException();
        };
    }

    static BigDecimal number(Value value) {
        return value instanceof Value.Numeric number
                ? number.value()
                : number(Value.Kind.NUMBER.parse(value.text()).orElseThrow());
    }

    private static Value numeric(BigDecimal number) {
        require(number.precision() <= MAX_DIGITS && Math.abs(number.scale()) <= MAX_DIGITS);
        return new Value.Numeric(number);
    }

    static void require(boolean certain) {
        if (!certain) {
            throw new IllegalArgumentException();
        }
    }
}
