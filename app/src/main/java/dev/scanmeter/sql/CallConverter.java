package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Turns calls into expressions: those of functions, and those that stand for syntax. */
final class CallConverter {
    /** A call of a function with such a name must not be taken for the operator. */
    private static final Set<String> OPERATORS = Words.setOf("and or not is in like between case cast interval");

    private static final Set<String> AGGREGATES =
            Words.setOf("count countif count_if sum avg mean min max min_by max_by "
                    + "any_value arbitrary median mode first last every group_concat listagg arrayagg objectagg var_pop var_samp "
                    + "corr bool_and bool_or bool_xor logical_and logical_or logical_xor bit_and bit_or bit_xor collect_list "
                    + "collect_set histogram hll hll_count.init grouping grouping_id kurtosis skew skewness geometric_mean "
                    + "try_sum try_avg");
    private static final Pattern AGGREGATE_FAMILIES = Pattern.compile(
            "\\w+_agg|(?:approx|covar_|regr_)\\w+|(?:percentile|stddev|variance|hll_count\\.merge)\\w*");

    private final ExprConverter exprs;
    private final Dialect dialect;
    private final List<String> lambdaParameters = new ArrayList<>();

    CallConverter(ExprConverter exprs, Dialect dialect) {
        this.exprs = exprs;
        this.dialect = dialect;
    }

    boolean isLambdaParameter(String name) {
        return lambdaParameters.contains(name);
    }

    Expr convert(SQLMethodInvokeExpr call) {
        List<SQLExpr> arguments = call.getArguments();
        if (call.getMethodName().startsWith(Marker.PREFIX)) {
            return syntax(call.getMethodName(), arguments);
        }
        String written = Tokens.name(call.getMethodName());
        String function = written.startsWith("safe.") ? written.substring("safe.".length()) : written;
        List<Expr> operands = exprs.all(Children.of(call));
        if (AGGREGATES.contains(function)
                || AGGREGATE_FAMILIES.matcher(function).matches()) {
            return new Expr.Call(Expr.Call.AGGREGATE, operands);
        }
        // Engines differ on which way AT TIME ZONE moves a time that has no zone.
        boolean inDoubt = dialect == Dialect.GENERIC && function.equals("at_timezone");
        boolean likeOperator = OPERATORS.contains(function) || !(function.isEmpty() || Words.isPlain(function));
        return (inDoubt || likeOperator || operands.size() > arguments.size())
                ? Expr.opaque(operands)
                : new Expr.Call(function, Units.marked(function, operands, dialect));
    }

    private Expr syntax(String marker, List<SQLExpr> arguments) {
        return switch (marker) {
            case Marker.CAST -> withWord("cast", arguments);
            case Marker.INTERVAL -> withWord("interval", arguments);
            case Marker.FIELD -> withWord(".", arguments);
            case Marker.SUBSCRIPT -> new Expr.Call("[]", exprs.all(arguments));
            case Marker.EXTRACT -> extract(arguments);
            case Marker.AGGREGATE -> new Expr.Call(Expr.Call.AGGREGATE, exprs.all(arguments));
            case Marker.OVER -> window(arguments);
            case Marker.LAMBDA -> lambda(arguments);
            case Marker.EVERYTHING -> new Expr.Name(List.of(Relation.ANY_NAME));
            default -> Expr.opaque(exprs.all(arguments));
        };
    }

    private Expr withWord(String function, List<SQLExpr> arguments) {
        if (arguments.size() != 2) {
            return Expr.opaque(exprs.all(arguments));
        }
        return Expr.call(function, exprs.convert(arguments.get(0)), Expr.text(word(arguments.get(1))));
    }

    private Expr extract(List<SQLExpr> arguments) {
        if (arguments.size() != 2 || !(arguments.get(0) instanceof SQLIdentifierExpr unit)) {
            return Expr.opaque(exprs.all(arguments));
        }
        return Expr.call("extract", Expr.text(word(unit).toUpperCase(Locale.ROOT)), exprs.convert(arguments.get(1)));
    }

    private Expr window(List<SQLExpr> arguments) {
        List<Expr> used = exprs.all(((SQLMethodInvokeExpr) arguments.get(1)).getArguments());
        int keys = used.size();
        used.addAll(exprs.all(arguments.subList(2, arguments.size())));
        Expr function = exprs.convert(arguments.get(0));
        List<Expr> operands = new ArrayList<>(function instanceof Expr.Call call ? call.operands() : List.of(function));
        operands.add(new Expr.Window(keys, used));
        return new Expr.Call(Expr.Call.AGGREGATE, operands);
    }

    private Expr lambda(List<SQLExpr> arguments) {
        int before = lambdaParameters.size();
        arguments.subList(0, arguments.size() - 1).forEach(parameter -> lambdaParameters.add(word(parameter)));
        Expr body = exprs.convert(arguments.get(arguments.size() - 1));
        lambdaParameters.subList(before, lambdaParameters.size()).clear();
        return Expr.opaque(List.of(body));
    }

    private static String word(SQLExpr name) {
        return Tokens.name(((SQLIdentifierExpr) name).getName());
    }
}
