package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Opaque;
import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Filter.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a condition whose NOTs are pushed down into a predicate. Null counts as false, which is sound only then. */
final class FilterBinder {
    private static final Map<String, Operator> OPERATORS = Map.of(
            "=", Operator.IN,
            "<>", Operator.NOT_IN,
            "<", Operator.LESS,
            "<=", Operator.AT_MOST,
            ">", Operator.GREATER,
            ">=", Operator.AT_LEAST);
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=");
    private static final Expr TRUE = new Expr.Constant(new Value.Bool(true));

    private final Constants constants;
    private final Set<Spelling> understood;

    private record Key(String column, Transform transform) {}

    FilterBinder(Constants constants, Set<Spelling> understood) {
        this.constants = constants;
        this.understood = understood;
    }

    Predicate bind(Expr condition) {
        if (!(condition instanceof Expr.Call call)) {
            return compare("=", condition, TRUE);
        }
        List<Expr> operands = call.operands();
        return switch (call.function()) {
            case "and" -> new Predicate.And(bindAll(operands));
            case "or" -> new Predicate.Or(bindAll(operands));
            case "not" -> compare("<>", operands.get(0), TRUE);
            case "=", "<>", "<", "<=", ">", ">=" -> compare(call.function(), operands.get(0), operands.get(1));
            case "in" -> test(operands.get(0), Operator.IN, operands.subList(1, operands.size()));
            case "not in" -> test(operands.get(0), Operator.NOT_IN, operands.subList(1, operands.size()));
            case "between" -> new Predicate.And(ends(">=", "<=", operands));
            case "not between" -> new Predicate.Or(ends("<", ">", operands));
            case "is", "is not" -> is(call);
            case "like" -> like(operands, Operator.IN, Operator.STARTS_WITH);
            case "not like" -> like(operands, Operator.NOT_IN, Operator.NOT_STARTS_WITH);
            default -> Opaque.NOT_A_RANGE;
        };
    }

    private List<Predicate> bindAll(List<Expr> terms) {
        List<Predicate> bound = new ArrayList<>();
        for (Expr term : terms) {
            bound.add(bind(term));
        }
        return bound;
    }

    private List<Predicate> ends(String low, String high, List<Expr> operands) {
        return List.of(compare(low, operands.get(0), operands.get(1)), compare(high, operands.get(0), operands.get(2)));
    }

    private Predicate compare(String symbol, Expr left, Expr right) {
        if (!hasColumn(left) && hasColumn(right)) {
            return compare(MIRRORED.getOrDefault(symbol, symbol), right, left);
        }
        return test(left, OPERATORS.getOrDefault(symbol, Operator.IN), List.of(right));
    }

    private Predicate is(Expr.Call call) {
        Expr tested = call.operands().get(0);
        Expr other = call.operands().get(1);
        if (other.equals(new Expr.Constant(Value.NULL))) {
            return test(tested, call.isCall("is") ? Operator.IS_NULL : Operator.NOT_IN, List.of());
        }
        return call.isCall("is") ? compare("=", tested, other) : Opaque.NOT_A_RANGE;
    }

    private Predicate like(List<Expr> operands, Operator exact, Operator prefixed) {
        Optional<Value> pattern = constants.evaluate(operands.get(1));
        if (!(pattern.orElse(Value.NULL) instanceof Value.Text text)) {
            return Opaque.NOT_CONSTANT;
        }
        String prefix = text.text().split("[%_\\\\]", 2)[0];
        String rest = text.text().substring(prefix.length());
        // Any longer pattern implies its prefix, but its failing does not imply that the prefix fails.
        boolean usable = rest.isEmpty() || rest.equals("%") || prefixed == Operator.STARTS_WITH;
        if (prefix.isEmpty() || !usable) {
            return Opaque.NOT_A_RANGE;
        }
        return test(operands.get(0), rest.isEmpty() ? exact : prefixed, List.of(Expr.text(prefix)));
    }

    private Predicate test(Expr tested, Operator operator, List<Expr> others) {
        List<Value> values = new ArrayList<>();
        for (Expr other : others) {
            Optional<Value> value = constants.evaluate(other);
            if (value.isEmpty()) {
                return Opaque.NOT_CONSTANT;
            }
            values.add(value.get());
        }
        boolean impossible = values.removeIf(Value.NULL::equals) && operator != Operator.IN;
        if (!hasColumn(tested)) {
            return impossible ? Predicate.of(false) : settled(tested, operator, values);
        }
        Optional<Key> key = key(tested);
        if (key.isEmpty()) {
            return Opaque.HIDDEN_BY_FUNCTION;
        }
        return impossible
                ? new Predicate.Test(key.get().column(), key.get().transform(), Operator.IN, List.of())
                : new Predicate.Test(key.get().column(), key.get().transform(), operator, values);
    }

    /** Works out the {@code 1 = 0 OR ...} that tools write. Text is left alone, since it depends on a collation. */
    private Predicate settled(Expr tested, Operator operator, List<Value> values) {
        Value value = constants.evaluate(tested).orElse(Value.NULL);
        boolean comparable = (value instanceof Value.Numeric || value instanceof Value.Bool)
                && values.stream().allMatch(other -> other.kind() == value.kind());
        if (!comparable || (operator != Operator.IN && operator != Operator.NOT_IN)) {
            return Opaque.NOT_CONSTANT;
        }
        return Predicate.of(values.contains(value) == (operator == Operator.IN));
    }

    private Optional<Key> key(Expr expr) {
        if (expr instanceof Expr.Name name) {
            return Optional.of(new Key(name.parts().get(0), Transform.IDENTITY));
        }
        List<Expr> varying =
                expr.operands().stream().filter(FilterBinder::hasColumn).toList();
        if (!(expr instanceof Expr.Call call) || varying.size() != 1 || !(varying.get(0) instanceof Expr.Name name)) {
            return Optional.empty();
        }
        return transform(call).map(transform -> new Key(name.parts().get(0), transform));
    }

    private Optional<Transform> transform(Expr.Call call) {
        List<Expr> operands = call.operands();
        Optional<Transform> toDay = Optional.of(new Transform.Truncate(Grain.DAY));
        return switch (call.function()) {
            case "date" -> toDay.filter(any -> operands.size() == 1);
            case "cast" ->
                toDay.filter(any -> understood.contains(Spelling.CAST_TO_DATE)
                        && operands.get(1).equals(Expr.text("date")));
            case "date_trunc", "datetime_trunc", "timestamp_trunc" ->
                operands.size() == 2 ? truncation(operands) : Optional.empty();
            case "range_bucket" -> operands.size() == 2 ? steps(operands.get(1)) : Optional.empty();
            default -> Optional.empty();
        };
    }

    private Optional<Transform> truncation(List<Expr> operands) {
        boolean unitFirst = hasColumn(operands.get(1));
        return constants
                .evaluate(operands.get(unitFirst ? 0 : 1))
                .flatMap(unit -> Grain.named(unit.text()))
                .map(grain -> new Transform.Truncate(unitFirst ? Times.fromMonday(grain) : grain));
    }

    private Optional<Transform> steps(Expr array) {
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

    private static boolean hasColumn(Expr expr) {
        return expr.contains(Expr.Name.class::isInstance);
    }
}
