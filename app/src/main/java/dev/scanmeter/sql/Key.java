package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Transform.Widening;
import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The side of a comparison that is one column, bare or inside functions that keep or reverse its order. */
record Key(String column, Transform transform, Set<Wrapper> wrappers) {
    private static final Set<Wrapper> TO_DATE = Set.of(Wrapper.DATE, Wrapper.CAST_TO_DATE, Wrapper.EXTRACT_DATE);
    private static final Set<Wrapper> TRUNCATING = Set.of(Wrapper.TRUNCATION, Wrapper.DATETIME_TRUNCATION);

    static Optional<Key> of(Expr expr, Constants constants) {
        List<Expr.Call> calls = new ArrayList<>();
        List<Wrapper> wrappers = new ArrayList<>();
        Expr inner = expr;
        while (inner instanceof Expr.Call call) {
            List<Expr> varying = call.operands().stream()
                    .filter(operand -> !Conditions.isFixed(operand))
                    .toList();
            Optional<Wrapper> wrapper = varying.size() == 1
                    ? Wrapper.of(call, call.operands().indexOf(varying.get(0)), constants)
                    : Optional.empty();
            if (wrapper.isEmpty()) {
                return Optional.empty();
            }
            calls.add(0, call);
            wrappers.add(0, wrapper.get());
            inner = varying.get(0);
        }
        if (!(inner instanceof Expr.Name name)) {
            return Optional.empty();
        }
        String column = name.parts().size() == 1 ? name.parts().get(0) : String.join(".", name.parts());
        if (calls.isEmpty()) {
            return Optional.of(new Key(column, Transform.IDENTITY, Set.of()));
        }
        Optional<Transform> simple =
                calls.size() == 1 ? simple(calls.get(0), wrappers.get(0), constants) : Optional.empty();
        return simple.or(() -> ordered(calls, wrappers, constants))
                .map(transform -> new Key(column, transform, EnumSet.copyOf(wrappers)));
    }

    private static Optional<Transform> simple(Expr.Call call, Wrapper wrapper, Constants constants) {
        List<Expr> operands = call.operands();
        if (TO_DATE.contains(wrapper)) {
            return Optional.of(Transform.TO_DATE);
        }
        if (TRUNCATING.contains(wrapper) && operands.size() == 2) {
            boolean unitFirst = operands.get(1) instanceof Expr.Name;
            return constants
                    .evaluate(operands.get(unitFirst ? 0 : 1))
                    .flatMap(unit -> Units.grain(unitFirst ? Calendar.weeksFromMonday(unit.text()) : unit.text()))
                    .map(grain -> new Transform.Truncate(grain, false));
        }
        if (wrapper == Wrapper.WIDENING_CAST) {
            return widening(call, constants).map(Transform.class::cast);
        }
        return wrapper == Wrapper.RANGE_BUCKET ? steps(operands.get(1), constants) : Optional.empty();
    }

    static Optional<Widening> widening(Expr.Call cast, Constants constants) {
        return constants.evaluate(cast.operands().get(1)).flatMap(type -> Casts.widening(type.text()));
    }

    private static Optional<Transform> ordered(List<Expr.Call> calls, List<Wrapper> wrappers, Constants constants) {
        boolean isDate = false;
        boolean needsDates = false;
        for (int at = 0; at < calls.size(); at++) {
            Wrapper wrapper = wrappers.get(at);
            if (wrapper == Wrapper.RANGE_BUCKET
                    || (wrapper == Wrapper.WIDENING_CAST
                            && !widening(calls.get(at), constants).equals(Optional.of(Widening.TIME)))) {
                return Optional.empty();
            }
            isDate |= TO_DATE.contains(wrapper);
            needsDates |= wrapper == Wrapper.SHIFT && !isDate && shiftsByMonths(calls.get(at), constants);
        }
        Expr whole = calls.get(calls.size() - 1);
        boolean datesOnly = needsDates;
        return Optional.of(new Transform.Ordered(value -> datesOnly && !(value instanceof Value.Date)
                ? Optional.empty()
                : constants.inRow(value).evaluate(whole)));
    }

    /** This keeps the order of dates but not of times: noon on 30 January passes dawn on the 31st. */
    private static boolean shiftsByMonths(Expr.Call shift, Constants constants) {
        return constants
                .evaluate(shift.operands().get(1))
                .flatMap(span -> Units.grain(span.text().replaceAll("[^A-Za-z]", "")))
                .filter(grain -> grain.compareTo(Grain.MONTH) >= 0)
                .isPresent();
    }

    private static Optional<Transform> steps(Expr array, Constants constants) {
        List<Long> numbers = array.operands().stream()
                .flatMap(operand -> constants.evaluate(operand).stream())
                .filter(value -> value.text().matches("-?\\d{1,18}"))
                .map(value -> Long.valueOf(value.text()))
                .toList();
        if (!array.isCall("generate_array")
                || numbers.size() != array.operands().size()
                || numbers.size() < 2) {
            return Optional.empty();
        }
        long step = numbers.size() > 2 ? numbers.get(2) : 1;
        return step > 0 ? Optional.of(new Transform.Steps(numbers.get(0), numbers.get(1), step)) : Optional.empty();
    }
}
