package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** SQL's three-valued logic, on expressions. */
final class Conditions {
    /** The key of an inner join's USING, which equals both of its operands. */
    static final String EQUAL_KEYS = "equal keys";

    /** The key of a full join's USING, which equals each operand that is not null. */
    static final String EITHER_KEY = "either key";

    /** In nodes. An item is copied at each mention, so a large one would multiply the size of what mentions it. */
    private static final int LARGEST_COPIED = 48;

    private static final Set<String> CONNECTIVES = Set.of("and", "or", "not", EQUAL_KEYS, EITHER_KEY);
    private static final Map<String, String> OPPOSITES = bothWays(Map.of(
            "=", "<>",
            "<", ">=",
            ">", "<=",
            "in", "not in",
            "between", "not between",
            "like", "not like",
            "is", "is not",
            "is distinct from", "is not distinct from"));
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "<", "<=", ">", ">=", "like", "not like");
    /** Functions that give null if any operand is null. */
    private static final Set<String> STRICT = Set.of(("+ - * / cast extract at_timezone date datetime timestamp to_date"
                    + " date_trunc datetime_trunc timestamp_trunc range_bucket date_add date_sub timestamp_add"
                    + " timestamp_sub year month day date_format format_date date_parse parse_date from_iso8601_date"
                    + " lower upper substr substring starts_with")
            .split(" "));

    private Conditions() {}

    /** Whether it is the key of a USING, which is made of resolved values. */
    static boolean isJoinKey(Expr expr) {
        return expr instanceof Expr.Call call && (call.isCall(EQUAL_KEYS) || call.isCall(EITHER_KEY));
    }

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

    /** Whether the term surely fails for a row in which the source's columns are null, as an outer join makes them. */
    static boolean rejectsNulls(Expr term, int source) {
        if (!(term instanceof Expr.Call call)) {
            return staysNull(term, source);
        }
        List<Expr> operands = call.operands();
        return switch (call.function()) {
            case "and" -> Lists.any(operands, operand -> rejectsNulls(operand, source));
            case "or" -> !Lists.any(operands, operand -> !rejectsNulls(operand, source));
            case "not", "in", "between", "not between" -> staysNull(operands.get(0), source);
            case "not in" -> staysNull(operands.get(0), source) && !mayHaveEmptySet(call);
            case "is" ->
                operands.get(1) instanceof Expr.Constant constant
                        && constant.value() instanceof Value.Bool
                        && staysNull(operands.get(0), source);
            case "is not" ->
                operands.get(1).equals(new Expr.Constant(Value.NULL)) && staysNull(operands.get(0), source);
            default ->
                COMPARISONS.contains(call.function())
                        ? Lists.any(operands, operand -> staysNull(operand, source)) && !mayHaveEmptySet(call)
                        : staysNull(call, source);
        };
    }

    /** {@code ALL} and {@code NOT IN} are true of anything when their subquery or array is empty. */
    private static boolean mayHaveEmptySet(Expr.Call comparison) {
        return Lists.any(
                comparison.operands(),
                side -> side.isCall("?") || side.isCall("unnest") || side instanceof Expr.Nested);
    }

    private static boolean staysNull(Expr expr, int source) {
        if (expr instanceof Expr.Column column) {
            return column.source() == source;
        }
        return expr instanceof Expr.Call call
                && (STRICT.contains(call.function()) || call.isCall(EQUAL_KEYS))
                && Lists.any(call.operands(), operand -> staysNull(operand, source));
    }

    /** Whether the columns of one row decide its value. */
    static boolean isDeterministic(Expr expr) {
        return !expr.contains(part -> !(part instanceof Expr.Slot
                || part instanceof Expr.Constant
                || part instanceof Expr.Column
                || (part instanceof Expr.Call call
                        && (Constants.knows(call.function())
                                || OPPOSITES.containsKey(call.function())
                                || CONNECTIVES.contains(call.function())))));
    }

    /** Whether it is the same in every row. */
    static boolean isFixed(Expr expr) {
        return isDeterministic(expr) && mentions(expr) == 0;
    }

    /** Whether an item may be written out in place of its name. */
    static boolean isCopyable(Expr item) {
        return item instanceof Expr.Column || (roomAfter(item, LARGEST_COPIED) >= 0 && isDeterministic(item));
    }

    /** How many nodes are left of so many; negative as soon as there are too few. */
    private static int roomAfter(Expr expr, int room) {
        List<Expr> operands = Expr.operandsOf(expr);
        int left = room - 1;
        for (int at = 0; at < operands.size() && left >= 0; at++) {
            left = roomAfter(operands.get(at), left);
        }
        return left;
    }

    /** How often it names a column. */
    static int mentions(Expr expr) {
        int mentions = expr instanceof Expr.Column ? 1 : 0;
        List<Expr> operands = Expr.operandsOf(expr);
        for (int at = 0; at < operands.size(); at++) {
            mentions += mentions(operands.get(at));
        }
        return mentions;
    }

    private static Map<String, String> bothWays(Map<String, String> pairs) {
        Map<String, String> both = new HashMap<>(pairs);
        pairs.forEach((one, other) -> both.put(other, one));
        return Map.copyOf(both);
    }
}
