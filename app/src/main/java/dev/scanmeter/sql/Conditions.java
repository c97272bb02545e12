package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SQL's three-valued logic, on expressions. */
final class Conditions {
    private static final Map<String, String> OPPOSITES = bothWays(Map.of(
            "=", "<>",
            "<", ">=",
            ">", "<=",
            "in", "not in",
            "between", "not between",
            "like", "not like",
            "is", "is not"));
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=", "like", "not like");
    private static final Set<String> TESTS_OF_FIRST = Set.of("in", "not in", "between", "not between");
    /** Functions of one row that give null for a null, and the same result each time. */
    private static final Set<String> STRICT =
            Set.of("date", "to_date", "cast", "date_trunc", "datetime_trunc", "timestamp_trunc", "range_bucket");

    private Conditions() {}

    /** The top-level AND terms, with NOT pushed down. */
    static List<Expr> terms(List<Expr> conditions) {
        List<Expr> terms = new ArrayList<>();
        for (Expr condition : conditions) {
            split(plain(condition), terms);
        }
        return terms;
    }

    private static void split(Expr condition, List<Expr> terms) {
        if (condition.isCall("and")) {
            condition.operands().forEach(term -> split(term, terms));
        } else {
            terms.add(condition);
        }
    }

    private static Expr plain(Expr condition) {
        if (condition.isCall("not")) {
            return negated(condition.operands().get(0));
        }
        return condition.isCall("and") || condition.isCall("or")
                ? condition.withOperands(Conditions::plain)
                : condition;
    }

    /** Each step keeps true, false and null apart, so the result is true exactly where the condition is false. */
    private static Expr negated(Expr condition) {
        if (!(condition instanceof Expr.Call call)) {
            return Expr.call("not", condition);
        }
        String opposite = OPPOSITES.get(call.function());
        return switch (call.function()) {
            case "not" -> plain(call.operands().get(0));
            case "and" ->
                new Expr.Call("or", call.withOperands(Conditions::negated).operands());
            case "or" ->
                new Expr.Call("and", call.withOperands(Conditions::negated).operands());
            default -> opposite == null ? Expr.call("not", call) : new Expr.Call(opposite, call.operands());
        };
    }

    /** Whether the term surely fails for a row in which every column is null, as an outer join makes them. */
    static boolean rejectsNulls(Expr term) {
        if (!(term instanceof Expr.Call call)) {
            return term instanceof Expr.Column;
        }
        List<Expr> operands = call.operands();
        return switch (call.function()) {
            case "and" -> operands.stream().anyMatch(Conditions::rejectsNulls);
            case "or" -> operands.stream().allMatch(Conditions::rejectsNulls);
            case "is not" -> operands.get(1).equals(new Expr.Constant(Value.NULL)) && staysNull(operands.get(0));
            default ->
                COMPARISONS.contains(call.function())
                        ? operands.stream().anyMatch(Conditions::staysNull) && !hasUnknownSide(call)
                        : TESTS_OF_FIRST.contains(call.function()) && staysNull(operands.get(0));
        };
    }

    /** It might be {@code ALL (subquery)}, which is true of anything when the subquery is empty. */
    private static boolean hasUnknownSide(Expr.Call comparison) {
        return comparison.operands().stream().anyMatch(side -> side.isCall("?"));
    }

    private static boolean staysNull(Expr expr) {
        return expr instanceof Expr.Column
                || (isStrict(expr) && expr.operands().stream().anyMatch(Conditions::staysNull));
    }

    /** Whether it is one column, bare or inside functions that a partition expression could be made of. */
    static boolean isKeyLike(Expr expr) {
        if (expr instanceof Expr.Column) {
            return true;
        }
        List<Expr> varying =
                expr.operands().stream().filter(operand -> !isFixed(operand)).toList();
        return isStrict(expr) && varying.size() == 1 && isKeyLike(varying.get(0));
    }

    /** Whether it is the same in every row. */
    static boolean isFixed(Expr expr) {
        return !expr.contains(part -> !(part instanceof Expr.Slot
                || part instanceof Expr.Constant
                || (part instanceof Expr.Call call && Constants.knows(call.function()))));
    }

    private static boolean isStrict(Expr expr) {
        return expr instanceof Expr.Call call && STRICT.contains(call.function());
    }

    private static Map<String, String> bothWays(Map<String, String> pairs) {
        Map<String, String> both = new HashMap<>(pairs);
        pairs.forEach((one, other) -> both.put(other, one));
        return Map.copyOf(both);
    }
}
