package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLObject;
import com.alibaba.druid.sql.ast.SQLOver;
import com.alibaba.druid.sql.ast.expr.SQLAggregateExpr;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.alibaba.druid.sql.ast.expr.SQLBetweenExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOpExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOperator;
import com.alibaba.druid.sql.ast.expr.SQLBooleanExpr;
import com.alibaba.druid.sql.ast.expr.SQLCastExpr;
import com.alibaba.druid.sql.ast.expr.SQLCharExpr;
import com.alibaba.druid.sql.ast.expr.SQLExistsExpr;
import com.alibaba.druid.sql.ast.expr.SQLExtractExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLInListExpr;
import com.alibaba.druid.sql.ast.expr.SQLIntegerExpr;
import com.alibaba.druid.sql.ast.expr.SQLIntervalExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.expr.SQLNotExpr;
import com.alibaba.druid.sql.ast.expr.SQLNullExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.expr.SQLUnaryExpr;
import com.alibaba.druid.sql.ast.statement.SQLAssignItem;
import com.alibaba.druid.sql.ast.statement.SQLSelect;
import dev.scanmeter.model.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the parser's expressions into ours. A node without a meaning here becomes a function of all that it holds. */
final class ExprConverter {
    private static final Set<String> WITHOUT_PARENTHESES = Set.of(
            "current_date",
            "current_timestamp",
            "current_datetime",
            "current_time",
            "localtimestamp",
            "localtime",
            "current_user",
            "session_user",
            "sysdate",
            "array");

    /** A call of a function with such a name must not be taken for the operator. */
    private static final Pattern OPERATOR = Pattern.compile("and|or|not|is|in|like|between|cast|interval|.*\\W.*");

    private final Context context;
    private final Depth depth;
    private final Function<SQLSelect, Query> queries;
    private final List<String> lambdaParameters = new ArrayList<>();

    ExprConverter(Context context, Depth depth, Function<SQLSelect, Query> queries) {
        this.context = context;
        this.depth = depth;
        this.queries = queries;
    }

    List<Expr> all(List<? extends SQLObject> nodes) {
        List<Expr> converted = new ArrayList<>(nodes.size());
        for (SQLObject node : nodes) {
            converted.add(convert(node));
        }
        return converted;
    }

    List<Expr> optional(@Nullable SQLObject node) {
        return node == null ? List.of() : List.of(convert(node));
    }

    Expr convert(SQLObject node) {
        depth.enter();
        Expr leaf = leaf(node);
        Expr converted = leaf == null ? operation(node) : leaf;
        depth.leave();
        return converted;
    }

    private @Nullable Expr leaf(SQLObject node) {
        if (node instanceof SQLIdentifierExpr identifier) {
            return name(identifier.getName());
        }
        if (node instanceof SQLPropertyExpr property) {
            return property(property);
        }
        if (node instanceof SQLCharExpr text) {
            return context.literals().apply(Integer.parseInt(text.getText()));
        }
        if (node instanceof SQLIntegerExpr integer) {
            return number(integer.getNumber().intValue());
        }
        if (node instanceof SQLBooleanExpr bool) {
            return new Expr.Constant(new Value.Bool(bool.getBooleanValue()));
        }
        return node instanceof SQLNullExpr ? new Expr.Constant(Value.NULL) : null;
    }

    private Expr operation(SQLObject node) {
        if (node instanceof SQLBinaryOpExpr binary) {
            return binary(binary);
        }
        if (node instanceof SQLMethodInvokeExpr call) {
            return call(call);
        }
        if (node instanceof SQLInListExpr in) {
            List<Expr> operands = all(in.getTargetList());
            operands.add(0, convert(in.getExpr()));
            return new Expr.Call(in.isNot() ? "not in" : "in", operands);
        }
        if (node instanceof SQLBetweenExpr between) {
            return between(between);
        }
        if (node instanceof SQLNotExpr not) {
            return Expr.call("not", convert(not.getExpr()));
        }
        if (node instanceof SQLUnaryExpr unary) {
            return Expr.call(unary.getOperator().name.toLowerCase(Locale.ROOT), convert(unary.getExpr()));
        }
        if (node instanceof SQLCastExpr cast && cast.getFormat() == null) {
            String type = Tokens.name(cast.getDataType().getName());
            // A length or a scale may change the value.
            String exact = cast.getDataType().getArguments().isEmpty() ? type : type + "()";
            return Expr.call("cast", convert(cast.getExpr()), Expr.text(exact));
        }
        return other(node);
    }

    private Expr other(SQLObject node) {
        if (node instanceof SQLIntervalExpr interval && interval.getUnit() != null) {
            return Expr.call(
                    "interval",
                    convert(interval.getValue()),
                    Expr.text(interval.getUnit().name()));
        }
        if (node instanceof SQLExtractExpr extract) {
            return Expr.call("extract", Expr.text(extract.getUnit().name()), convert(extract.getValue()));
        }
        if (node instanceof SQLExistsExpr exists) {
            return new Expr.Subquery(queries.apply(exists.getSubQuery()), false);
        }
        if (node instanceof SQLSelect select) {
            return new Expr.Subquery(queries.apply(select), true);
        }
        if (node instanceof SQLAssignItem namedArgument) {
            return Expr.opaque(optional(namedArgument.getValue()));
        }
        if (node instanceof SQLOver over) {
            return window(over);
        }
        if (node instanceof SQLAllColumnExpr star && star.getOwner() == null) {
            boolean counted = star.getParent() instanceof SQLMethodInvokeExpr call
                    && call.getMethodName().equalsIgnoreCase("count");
            return counted ? Expr.unknown() : new Expr.Name(List.of(Relation.ANY_NAME));
        }
        return Expr.opaque(all(Children.of(node)));
    }

    /** Some of the parser's dialects give keywords as names. A quoted word is never a keyword. */
    private Expr name(String word) {
        String name = Tokens.decode(word);
        if (name.startsWith(Tokens.PARAMETER) || lambdaParameters.contains(name)) {
            return Expr.unknown();
        }
        if (word.equals("true") || word.equals("false")) {
            return new Expr.Constant(new Value.Bool(name.equals("true")));
        }
        return WITHOUT_PARENTHESES.contains(word.toLowerCase(Locale.ROOT))
                ? Expr.call(name)
                : new Expr.Name(List.of(name));
    }

    private Expr property(SQLPropertyExpr property) {
        Expr owner = convert(property.getOwner());
        if (!(owner instanceof Expr.Name name) || property.getName().equals("*")) {
            return Expr.opaque(List.of(owner));
        }
        List<String> parts = new ArrayList<>(name.parts());
        parts.add(Tokens.name(property.getName()));
        return new Expr.Name(parts);
    }

    private Expr number(int written) {
        int size = Math.abs(written);
        if (size < ParserText.FIRST_NUMBER_SLOT) {
            return new Expr.Constant(Value.of(written));
        }
        Expr slot = context.literals().apply(size - ParserText.FIRST_NUMBER_SLOT);
        return written < 0 ? Expr.call("-", slot) : slot;
    }

    private Expr between(SQLBetweenExpr between) {
        Expr tested = convert(between.getTestExpr());
        Expr low = convert(between.getBeginExpr());
        Expr high = convert(between.getEndExpr());
        return Expr.call(between.isNot() ? "not between" : "between", tested, low, high);
    }

    private Expr binary(SQLBinaryOpExpr binary) {
        SQLBinaryOperator operator = binary.getOperator();
        String symbol = operator.name.toLowerCase(Locale.ROOT);
        return switch (operator) {
            case BooleanAnd, BooleanOr, Add, Multiply, Concat -> new Expr.Call(symbol, all(chain(binary)));
            case SubGt -> lambda(binary);
            case EqEq -> Expr.call("=", convert(binary.getLeft()), convert(binary.getRight()));
            case NotEqual -> Expr.call("<>", convert(binary.getLeft()), convert(binary.getRight()));
            default -> Expr.call(symbol, convert(binary.getLeft()), convert(binary.getRight()));
        };
    }

    /** The operands of a run of one operator, which can be thousands long and so is not walked by recursion. */
    private static List<SQLExpr> chain(SQLBinaryOpExpr last) {
        Deque<SQLExpr> operands = new ArrayDeque<>();
        SQLExpr rest = last;
        while (rest instanceof SQLBinaryOpExpr link && link.getOperator() == last.getOperator()) {
            operands.addFirst(link.getRight());
            rest = link.getLeft();
        }
        operands.addFirst(rest);
        return List.copyOf(operands);
    }

    /** An arrow with a literal on its right reads a field of a document instead. */
    private Expr lambda(SQLBinaryOpExpr arrow) {
        Expr left = convert(arrow.getLeft());
        if (arrow.getRight() instanceof SQLCharExpr || arrow.getRight() instanceof SQLIntegerExpr) {
            return Expr.opaque(List.of(left));
        }
        int before = lambdaParameters.size();
        left.forEach(part -> {
            if (part instanceof Expr.Name name) {
                lambdaParameters.addAll(name.parts());
            }
        });
        Expr body = convert(arrow.getRight());
        lambdaParameters.subList(before, lambdaParameters.size()).clear();
        return Expr.opaque(List.of(body));
    }

    private Expr call(SQLMethodInvokeExpr call) {
        List<SQLObject> children = Children.of(call);
        children.removeIf(child -> child == call.getOwner());
        if (call instanceof SQLAggregateExpr aggregate) {
            children.removeIf(child -> child == aggregate.getOverRef());
            return new Expr.Call(Expr.Call.AGGREGATE, all(children));
        }
        String function = Tokens.name(call.getMethodName());
        List<Expr> operands = all(children);
        if (function.equals("extract") && call.getFrom() != null && operands.get(0) instanceof Expr.Name unit) {
            return Expr.call(function, Expr.text(unit.parts().get(0)), operands.get(1));
        }
        if (call.getOwner() != null
                || OPERATOR.matcher(function).matches()
                || children.size() > call.getArguments().size()) {
            return Expr.opaque(operands);
        }
        return new Expr.Call(function, Units.marked(function, operands, context.dialect()));
    }

    private Expr window(SQLOver over) {
        List<SQLObject> rest = Children.of(over);
        rest.removeIf(child -> child == over.getOf() || child.getClass() == SQLIdentifierExpr.class);
        List<Expr> operands = all(over.getPartitionBy());
        rest.removeAll(over.getPartitionBy());
        operands.addAll(all(rest));
        boolean keysAreElsewhere = over.getOf() != null && over.getPartitionBy().isEmpty();
        return keysAreElsewhere
                ? Expr.opaque(operands)
                : new Expr.Window(over.getPartitionBy().size(), operands);
    }
}
