package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLObject;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.alibaba.druid.sql.ast.expr.SQLBetweenExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOpExpr;
import com.alibaba.druid.sql.ast.expr.SQLBinaryOperator;
import com.alibaba.druid.sql.ast.expr.SQLBooleanExpr;
import com.alibaba.druid.sql.ast.expr.SQLCaseExpr;
import com.alibaba.druid.sql.ast.expr.SQLCharExpr;
import com.alibaba.druid.sql.ast.expr.SQLExistsExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLInListExpr;
import com.alibaba.druid.sql.ast.expr.SQLIntegerExpr;
import com.alibaba.druid.sql.ast.expr.SQLListExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.expr.SQLNotExpr;
import com.alibaba.druid.sql.ast.expr.SQLNullExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.expr.SQLUnaryExpr;
import com.alibaba.druid.sql.ast.statement.SQLSelect;
import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns the parser's expressions into ours. A node without a meaning here becomes a function of all that it holds. */
final class ExprConverter {
    /** A longer run of mixed operators is no constant that anyone wrote, and is not walked by recursion. */
    private static final int LONGEST_MIXED_CHAIN = 300;

    private final Context context;
    private final Depth depth;
    private final Function<SQLSelect, Query> queries;
    private final CallConverter calls;

    ExprConverter(Context context, Depth depth, Function<SQLSelect, Query> queries) {
        this.context = context;
        this.depth = depth;
        this.queries = queries;
        this.calls = new CallConverter(this, context.dialect());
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
            return calls.convert(call);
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
        return other(node);
    }

    private Expr other(SQLObject node) {
        if (node instanceof SQLCaseExpr choice) {
            return choice(choice);
        }
        if (node instanceof SQLListExpr row) {
            return new Expr.Call("row", all(row.getItems()));
        }
        if (node instanceof SQLExistsExpr exists) {
            return new Expr.Subquery(queries.apply(exists.getSubQuery()), false);
        }
        if (node instanceof SQLSelect select) {
            return new Expr.Subquery(queries.apply(select), true);
        }
        if (node instanceof SQLAllColumnExpr star && star.getOwner() == null) {
            return new Expr.Name(List.of(Relation.ANY_NAME));
        }
        return Expr.opaque(all(Children.of(node)));
    }

    /** A simple CASE would repeat its operand in each test, so only a leaf may be one. */
    private Expr choice(SQLCaseExpr choice) {
        List<Expr> tested = optional(choice.getValueExpr());
        boolean repeatable =
                tested.isEmpty() || tested.get(0) instanceof Expr.Name || tested.get(0) instanceof Expr.Slot;
        List<Expr> operands = new ArrayList<>(repeatable ? List.of() : tested);
        for (SQLCaseExpr.Item item : choice.getItems()) {
            Expr when = convert(item.getConditionExpr());
            operands.add(repeatable && !tested.isEmpty() ? Expr.call("=", tested.get(0), when) : when);
            operands.add(convert(item.getValueExpr()));
        }
        operands.add(choice.getElseExpr() == null ? new Expr.Constant(Value.NULL) : convert(choice.getElseExpr()));
        return repeatable ? new Expr.Call("case", operands) : Expr.opaque(operands);
    }

    private Expr name(String word) {
        if (word.equals("TRUE") || word.equals("FALSE")) {
            return new Expr.Constant(new Value.Bool(word.equals("TRUE")));
        }
        if (!word.startsWith(Tokens.ENCODED)) {
            throw NotUnderstood.unparsed();
        }
        String name = Tokens.decode(word);
        if (name.startsWith(Tokens.PARAMETER) || calls.isLambdaParameter(name)) {
            return Expr.unknown();
        }
        if (name.startsWith("$") && name.length() > 1) {
            // Snowflake's $1 is a column by its position, and $name a variable.
            return Character.isDigit(name.charAt(1))
                    ? new Expr.Name(List.of(Relation.ANY_NAME))
                    : context.variables().apply(name.substring(1)).orElseGet(Expr::unknown);
        }
        Expr column = new Expr.Name(List.of(name));
        return context.variables()
                .apply(name)
                .map(value -> Expr.call(Expr.Call.VARIABLE, column, value))
                .orElse(column);
    }

    private Expr property(SQLPropertyExpr property) {
        Expr converted = convert(property.getOwner());
        Expr owner = converted.isCall(Expr.Call.VARIABLE) ? converted.operands().get(0) : converted;
        if (!(owner instanceof Expr.Name name) || property.getName().equals("*")) {
            return Expr.opaque(List.of(owner));
        }
        List<String> parts = new ArrayList<>(name.parts());
        parts.add(Tokens.name(property.getName()));
        Expr path = new Expr.Name(parts);
        return converted.isCall(Expr.Call.VARIABLE) ? Expr.call(Expr.Call.VARIABLE, path, Expr.unknown()) : path;
    }

    private Expr number(int written) {
        int size = Math.abs(written);
        if (size < Words.FIRST_NUMBER_SLOT) {
            return new Expr.Constant(Value.of(written));
        }
        Expr slot = context.literals().apply(size - Words.FIRST_NUMBER_SLOT);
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
        if (operator != SQLBinaryOperator.BooleanAnd
                && operator != SQLBinaryOperator.BooleanOr
                && binary.getLeft() instanceof SQLBinaryOpExpr) {
            List<SQLExpr> operands = chain(binary, link -> !link.isLogical());
            if (operands.size() > LONGEST_MIXED_CHAIN) {
                return Expr.opaque(all(operands));
            }
        }
        return switch (operator) {
            case BooleanAnd, BooleanOr, Add, Multiply, Concat ->
                new Expr.Call(symbol, all(chain(binary, operator::equals)));
            case Escape -> escaped(convert(binary.getLeft()), convert(binary.getRight()));
            case EqEq -> Expr.call("=", convert(binary.getLeft()), convert(binary.getRight()));
            case NotEqual -> Expr.call("<>", convert(binary.getLeft()), convert(binary.getRight()));
            default -> Expr.call(symbol, convert(binary.getLeft()), convert(binary.getRight()));
        };
    }

    /** The operands of a run of operators, which can be thousands long and so is not walked by recursion. */
    private static List<SQLExpr> chain(SQLBinaryOpExpr last, Predicate<SQLBinaryOperator> links) {
        List<SQLExpr> operands = new ArrayList<>();
        SQLExpr rest = last;
        while (rest instanceof SQLBinaryOpExpr link && links.test(link.getOperator())) {
            operands.add(link.getRight());
            rest = link.getLeft();
        }
        operands.add(rest);
        Collections.reverse(operands);
        return operands;
    }

    private static Expr escaped(Expr like, Expr escape) {
        return like instanceof Expr.Call call && call.function().endsWith("like")
                ? Expr.call(
                        call.function(), call.operands().get(0), call.operands().get(1), escape)
                : Expr.opaque(List.of(like, escape));
    }
}
