package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Recognises the calls that ask the clock only what day it is, and so keep their value for that whole day. */
final class ClockDays {
    private static final Set<String> CLOCKS =
            Set.of("current_timestamp", "now", "getdate", "sysdate", "localtimestamp");
    private static final Set<String> TRUNCATIONS = Set.of("date_trunc", "datetime_trunc", "timestamp_trunc");
    private static final Set<String> SHIFTS = Set.of("date_add", "dateadd", "timestamp_add", "timestamp_sub", "+", "-");
    private static final Set<String> TO_ZONE = Set.of("at_timezone", "datetime", "from_utc_timestamp");
    private static final Optional<ZoneId> UTC = Optional.of(ZoneOffset.UTC);

    private final Bindings bindings;

    ClockDays(Bindings bindings) {
        this.bindings = bindings;
    }

    /** The zone whose days those are. Throws for a zone that does not exist. */
    Optional<ZoneId> zoneOf(Expr.Call call) {
        List<Expr> operands = call.operands();
        int count = operands.size();
        if (call.isCall("date") && count == 2) {
            return clockIn(operands.get(0), operands.get(1));
        }
        if (((call.isCall("date") || call.isCall("to_date")) && count == 1)
                || (call.isCall("cast") && operands.get(1).equals(Expr.text("date")))) {
            return clock(operands.get(0));
        }
        return TRUNCATIONS.contains(call.function()) && count >= 2 ? truncated(operands) : Optional.empty();
    }

    private Optional<ZoneId> truncated(List<Expr> operands) {
        if (isDays(operands.get(1))) {
            return operands.size() == 2 ? clock(operands.get(0)) : clockIn(operands.get(0), operands.get(2));
        }
        return operands.size() == 2 && isDays(operands.get(0)) ? clock(operands.get(1)) : Optional.empty();
    }

    /** The zone in which the expression shows the present time of day. */
    private Optional<ZoneId> clock(Expr expr) {
        List<Expr> operands = expr.operands();
        if (!(expr instanceof Expr.Call call) || operands.size() < 2) {
            return UTC.filter(any -> isClock(expr));
        }
        if (operands.size() == 2 && TO_ZONE.contains(call.function())) {
            return clockIn(operands.get(0), operands.get(1));
        }
        if (operands.size() == 2 && call.isCall("convert_timezone")) {
            return clockIn(operands.get(1), operands.get(0));
        }
        return UTC.filter(any -> SHIFTS.contains(call.function()) && shiftsClockByDays(operands));
    }

    private boolean shiftsClockByDays(List<Expr> operands) {
        if (operands.size() == 3) {
            return isDays(operands.get(0)) && isNumber(operands.get(1)) && isClock(operands.get(2));
        }
        Expr span = operands.get(1);
        return operands.size() == 2
                && isClock(operands.get(0))
                && span.isCall("interval")
                && isNumber(span.operands().get(0))
                && isDays(span.operands().get(1));
    }

    private Optional<ZoneId> clockIn(Expr time, Expr zone) {
        return isClock(time) ? literal(zone).map(Times::zone) : Optional.empty();
    }

    private boolean isDays(Expr unit) {
        return literal(unit)
                .flatMap(word -> Units.grain(word.text()))
                .filter(Grain::isWholeDays)
                .isPresent();
    }

    private boolean isNumber(Expr count) {
        return literal(count).isPresent()
                || (count.isCall("-") && count.operands().stream().allMatch(this::isNumber));
    }

    private Optional<Value> literal(Expr expr) {
        if (expr instanceof Expr.Slot slot) {
            return Optional.of(bindings.literal(slot.index()));
        }
        return expr instanceof Expr.Constant constant ? Optional.of(constant.value()) : Optional.empty();
    }

    private static boolean isClock(Expr expr) {
        return expr instanceof Expr.Call call
                && CLOCKS.contains(call.function())
                && call.operands().isEmpty();
    }
}
