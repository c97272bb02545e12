package dev.scanmeter.sql;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Opaque;
import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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
    private static final Set<String> SAME = Set.of("is", "is not distinct from");
    private static final Set<String> DISTINCT = Set.of("is not", "is distinct from");
    private static final Set<String> CONDITIONS =
            Set.of("and", "or", "not", "in", "not in", "between", "not between", "like", "not like", "is", "is not");
    private static final Value YES = new Value.Bool(true);
    private static final Expr TRUE = new Expr.Constant(YES);

    private final Constants constants;
    private final Filter.Judge judge;

    FilterBinder(Constants constants, Filter.Judge judge) {
        this.constants = constants;
        this.judge = judge;
    }

    Predicate bind(Expr condition) {
        if (condition.isCall("and")) {
            return new Predicate.And(bindAll(condition.operands()));
        }
        if (condition.isCall("or")) {
            return new Predicate.Or(bindAll(condition.operands()));
        }
        if (!hasColumn(condition)) {
            return constants
                    .evaluate(condition)
                    .filter(value -> value instanceof Value.Bool || value.equals(Value.NULL))
                    .map(value -> Predicate.of(value.equals(YES)))
                    .orElse(Opaque.NOT_CONSTANT);
        }
        Predicate ranges = condition instanceof Expr.Call call ? ranges(call) : compare("=", condition, TRUE);
        return ranges.reasons().isEmpty() ? ranges : valueByValue(condition).orElse(ranges);
    }

    private List<Predicate> bindAll(List<Expr> terms) {
        List<Predicate> bound = new ArrayList<>();
        for (Expr term : terms) {
            bound.add(bind(term));
        }
        return bound;
    }

    /** The whole condition as a function of its columns, where the engine tries that on each partition. */
    private Optional<Predicate> valueByValue(Expr condition) {
        Set<String> columns = new TreeSet<>();
        condition.forEach(part -> {
            if (part instanceof Expr.Name name) {
                columns.add(String.join(".", name.parts()));
            }
        });
        if (columns.size() != 1) {
            return Optional.of(List.copyOf(columns))
                    .filter(judge::triesTogether)
                    .map(names -> joint(condition, names));
        }
        Map<Value, Optional<Value>> results = new HashMap<>();
        Transform whole = new Transform.Arbitrary(value ->
                results.computeIfAbsent(value, any -> constants.inRow(value).evaluate(condition)));
        Test test = new Test(columns.iterator().next(), whole, Operator.IN, List.of(YES));
        return Optional.of(judge.allow(test, Set.of(Wrapper.ANY))).filter(Predicate::canSkip);
    }

    private Predicate joint(Expr condition, List<String> columns) {
        Map<List<Value>, Optional<Boolean>> results = new HashMap<>();
        return new Predicate.Joint(
                columns,
                row -> results.computeIfAbsent(
                        row,
                        any -> constants
                                .inRow(name -> row.get(columns.indexOf(name)))
                                .evaluate(condition)
                                .map(YES::equals)));
    }

    private Predicate ranges(Expr.Call call) {
        String function = call.function();
        List<Expr> operands = call.operands();
        if (OPERATORS.containsKey(function)) {
            return compare(function, operands.get(0), operands.get(1));
        }
        if (SAME.contains(function) || DISTINCT.contains(function)) {
            return sameness(call, SAME.contains(function));
        }
        return switch (function) {
            case "not" -> not(operands.get(0));
            case "in" -> in(operands);
            case "not in" -> test(operands.get(0), Operator.NOT_IN, operands.subList(1, operands.size()));
            case "between" -> new Predicate.And(ends(">=", "<=", operands));
            case "not between" -> new Predicate.Or(ends("<", ">", operands));
            case "like" -> like(operands, Operator.IN, Operator.STARTS_WITH);
            case "not like" -> like(operands, Operator.NOT_IN, Operator.NOT_STARTS_WITH);
            default -> Opaque.NOT_A_RANGE;
        };
    }

    private Predicate not(Expr operand) {
        if (operand instanceof Expr.Call call
                && (SAME.contains(call.function()) || DISTINCT.contains(call.function()))) {
            return sameness(call, DISTINCT.contains(call.function()));
        }
        return operand instanceof Expr.Name ? compare("<>", operand, TRUE) : Opaque.NOT_A_RANGE;
    }

    /** A list may also hold the column, as in {@code 5 IN (a, b)}. */
    private Predicate in(List<Expr> operands) {
        List<Expr> items = operands.subList(1, operands.size());
        return hasColumn(operands.get(0))
                ? test(operands.get(0), Operator.IN, items)
                : new Predicate.Or(items.stream()
                        .map(item -> bind(Expr.call("=", item, operands.get(0))))
                        .toList());
    }

    private List<Predicate> ends(String low, String high, List<Expr> operands) {
        return bindAll(List.of(
                Expr.call(low, operands.get(0), operands.get(1)), Expr.call(high, operands.get(0), operands.get(2))));
    }

    private Predicate compare(String symbol, Expr left, Expr right) {
        if (!hasColumn(left) && hasColumn(right)) {
            return compare(MIRRORED.getOrDefault(symbol, symbol), right, left);
        }
        boolean isEquality = symbol.equals("=") || symbol.equals("<>");
        if (isEquality
                && isCondition(left)
                && constants.evaluate(right).orElse(Value.NULL) instanceof Value.Bool bool) {
            Expr wanted = bool.value() == symbol.equals("=") ? left : Expr.call("not", left);
            List<Predicate> terms = bindAll(Conditions.terms(List.of(wanted)));
            return terms.size() == 1 ? terms.get(0) : new Predicate.And(terms);
        }
        return test(left, OPERATORS.getOrDefault(symbol, Operator.IN), List.of(right));
    }

    /** IS and IS NOT DISTINCT FROM, or their opposites, which are never null. */
    private Predicate sameness(Expr.Call call, boolean same) {
        boolean columnFirst = hasColumn(call.operands().get(0));
        Expr tested = call.operands().get(columnFirst ? 0 : 1);
        Expr other = call.operands().get(columnFirst ? 1 : 0);
        if (constants.evaluate(other).equals(Optional.of(Value.NULL))) {
            return test(tested, same ? Operator.IS_NULL : Operator.NOT_IN, List.of());
        }
        if (same) {
            return compare("=", tested, other);
        }
        // A test against constants that are not null is itself null only where its column is.
        Predicate differs = compare("<>", tested, other);
        Expr nullable = isCondition(tested) ? tested.operands().get(0) : tested;
        boolean nullWithColumn = !isCondition(tested)
                || (isComparison(tested)
                        && constants
                                .evaluateList(tested.operands()
                                        .subList(1, tested.operands().size()))
                                .filter(values -> !values.contains(Value.NULL))
                                .isPresent());
        return nullWithColumn
                ? new Predicate.Or(List.of(differs, test(nullable, Operator.IS_NULL, List.of())))
                : Opaque.NOT_A_RANGE;
    }

    private Predicate like(List<Expr> operands, Operator exact, Operator prefixed) {
        Optional<List<Value>> texts = constants.evaluateList(operands.subList(1, operands.size()));
        if (texts.isEmpty()) {
            return Opaque.NOT_CONSTANT;
        }
        if (texts.get().contains(Value.NULL)) {
            return test(operands.get(0), Operator.IN, List.of());
        }
        String pattern = texts.get().get(0).text();
        String special = "%_" + (operands.size() > 2 ? texts.get().get(1).text() : "");
        String prefix = pattern.substring(0, (int)
                pattern.chars().takeWhile(unit -> special.indexOf(unit) < 0).count());
        String rest = pattern.substring(prefix.length());
        // Any longer pattern implies its prefix, but its failing does not imply that the prefix fails.
        boolean usable = rest.chars().allMatch(unit -> unit == '%') || prefixed == Operator.STARTS_WITH;
        if (prefix.isEmpty() || !usable) {
            return Opaque.NOT_A_RANGE;
        }
        return test(operands.get(0), rest.isEmpty() ? exact : prefixed, List.of(Expr.text(prefix)));
    }

    private Predicate test(Expr tested, Operator operator, List<Expr> others) {
        Optional<List<Value>> listed = constants.evaluateList(others);
        if (listed.isEmpty() || !hasColumn(tested)) {
            return Opaque.NOT_CONSTANT;
        }
        Optional<Key> found = Key.of(tested, constants);
        if (found.isEmpty()) {
            return Opaque.HIDDEN_BY_FUNCTION;
        }
        Key key = found.get();
        List<Value> values = new ArrayList<>(listed.get());
        if (operator == Operator.NOT_IN && values.isEmpty() && !others.isEmpty()) {
            // Even a null is not in an empty array.
            return Predicate.of(true);
        }
        boolean impossible = values.removeIf(Value.NULL::equals) && operator != Operator.IN;
        return judge.allow(
                impossible
                        ? new Test(key.column(), key.transform(), Operator.IN, List.of())
                        : new Test(key.column(), key.transform(), operator, values),
                key.wrappers());
    }

    private static boolean isCondition(Expr expr) {
        return expr instanceof Expr.Call call
                && (CONDITIONS.contains(call.function()) || OPERATORS.containsKey(call.function()));
    }

    private static boolean isComparison(Expr condition) {
        return !condition.isCall("and")
                && !condition.isCall("or")
                && !condition.isCall("not")
                && !condition.isCall("is")
                && !condition.isCall("is not");
    }

    private static boolean hasColumn(Expr expr) {
        return expr instanceof Expr.Name
                || (!(expr instanceof Expr.Slot) && expr.contains(Expr.Name.class::isInstance));
    }
}
