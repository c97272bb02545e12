package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns calls into expressions: those of functions, and those that stand for syntax. */
final class CallConverter {
    /** A call of a function with such a name must not be taken for the operator. */
    private static final Pattern OPERATOR = Pattern.compile("and|or|not|is|in|like|between|case|cast|interval|.*\\W.*");

    private static final Pattern AGGREGATE = Pattern.compile(
            "count|count_?if|sum|avg|mean|(min|max)(_by)?|any_value|arbitrary"
                    + "|median|mode|first|last|every|group_concat|(list|array|object|\\w+_)agg|approx\\w+|percentile\\w*|stddev\\w*"
                    + "|var_(pop|samp)|variance\\w*|corr|covar_\\w+|regr_\\w+|(bool|logical|bit)_(and|or|xor)|collect_(list|set)"
                    + "|histogram|hll(_count\\.(init|merge\\w*))?|grouping(_id)?|kurtosis|skew(ness)?|geometric_mean|try_(sum|avg)");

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
        if (AGGREGATE.matcher(function).matches()) {
            return new Expr.Call(Expr.Call.AGGREGATE, operands);
        }
        // Engines differ on which way AT TIME ZONE moves a time that has no zone.
        boolean inDoubt = dialect == Dialect.GENERIC && function.equals("at_timezone");
        return (inDoubt || OPERATOR.matcher(function).matches() || operands.size() > arguments.size())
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
