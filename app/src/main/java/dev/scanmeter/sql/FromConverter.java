package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLObject;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.expr.SQLQueryExpr;
import com.alibaba.druid.sql.ast.statement.SQLExprTableSource;
import com.alibaba.druid.sql.ast.statement.SQLJoinTableSource;
import com.alibaba.druid.sql.ast.statement.SQLLateralViewTableSource;
import com.alibaba.druid.sql.ast.statement.SQLSubqueryTableSource;
import com.alibaba.druid.sql.ast.statement.SQLTableSource;
import com.alibaba.druid.sql.ast.statement.SQLUnionQueryTableSource;
import com.alibaba.druid.sql.ast.statement.SQLUnnestTableSource;
import com.alibaba.druid.sql.ast.statement.SQLValuesTableSource;
import dev.scanmeter.sql.Query.From;
import dev.scanmeter.sql.Query.Kept;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the parser's FROM clauses into ours. */
final class FromConverter {
    /** Any other table function may read tables of its own. */
    private static final Set<String> GENERATORS = Set.of(
            "unnest",
            "flatten",
            "explode",
            "explode_outer",
            "posexplode",
            "inline",
            "generator",
            "range",
            "sequence",
            "generate_series",
            "split_to_table");

    private final ExprConverter exprs;
    private final Ctes ctes;
    private final Depth depth;
    private final Function<SQLObject, Query> queries;
    /** Of the sources in scope: {@code FROM t, t.items} names a column of {@code t}, and no table. */
    private final List<String> aliases = new ArrayList<>();

    FromConverter(ExprConverter exprs, Ctes ctes, Depth depth, Function<SQLObject, Query> queries) {
        this.exprs = exprs;
        this.ctes = ctes;
        this.depth = depth;
        this.queries = queries;
    }

    /** Converts the clause, and makes a query of it while its aliases are in scope. */
    Query within(@Nullable SQLTableSource source, Function<Optional<From>, Query> rest) {
        int before = aliases.size();
        Query query = rest.apply(source == null ? Optional.empty() : Optional.of(convert(source)));
        aliases.subList(before, aliases.size()).clear();
        return query;
    }

    static Query renamed(Query query, List<? extends SQLExpr> columns) {
        return columns.isEmpty() ? query : new Query.Renamed(query, names(columns));
    }

    static List<String> names(List<? extends SQLExpr> columns) {
        return columns.stream()
                .map(column -> Tokens.name(((SQLIdentifierExpr) column).getName()))
                .toList();
    }

    private From convert(SQLTableSource source) {
        depth.enter();
        From from = unpivoted(source);
        depth.leave();
        if (source.getPivot() == null && source.getUnpivot() == null) {
            return from;
        }
        // A pivot groups by every column that it does not name, and makes columns of any name.
        Query all = QueryConverter.everythingFrom(from, Query.Clauses.ordering(List.of(), false));
        String alias = from instanceof Query.Source single ? single.alias() : "";
        return new Query.Source(new Query.Generated(List.of(new Expr.Subquery(all, true))), alias);
    }

    private From unpivoted(SQLTableSource source) {
        if (source instanceof SQLJoinTableSource join) {
            return join(join);
        }
        if (source instanceof SQLExprTableSource table) {
            return table(table);
        }
        if (source instanceof SQLSubqueryTableSource subquery) {
            return source(renamed(queries.apply(subquery.getSelect()), subquery.getColumns()), source, "");
        }
        if (source instanceof SQLUnionQueryTableSource union) {
            return source(renamed(queries.apply(union.getUnion()), union.getColumns()), source, "");
        }
        if (source instanceof SQLUnnestTableSource unnest) {
            return generated(unnest.getItems(), unnest.getColumns(), source);
        }
        if (source instanceof SQLValuesTableSource values) {
            return generated(values.getValues(), values.getColumns(), source);
        }
        if (source instanceof SQLLateralViewTableSource view && view.getTableSource() != null) {
            From left = convert(view.getTableSource());
            From right = generated(List.of(view.getMethod()), view.getColumns(), source);
            return new Query.Join(left, right, new Kept(false, false), List.of(), List.of(), false);
        }
        throw new NotUnderstood("the SQL reads from a kind of source that is not modelled");
    }

    private From table(SQLExprTableSource table) {
        SQLExpr written = table.getExpr();
        List<? extends SQLExpr> columns = table.getColumnsDirect() == null ? List.of() : table.getColumnsDirect();
        if (written instanceof SQLMethodInvokeExpr call) {
            if (!isGenerator(call)) {
                throw new NotUnderstood("the SQL reads from a table function");
            }
            return generated(List.of(call), columns, table);
        }
        Expr converted = exprs.convert(written);
        if (converted instanceof Expr.Slot
                || (written instanceof SQLIdentifierExpr word && word.getName().startsWith("'"))) {
            throw new NotUnderstood("the SQL reads from a file");
        }
        if (!(converted instanceof Expr.Name name)) {
            return generated(List.of(written), columns, table);
        }
        List<String> parts = name.parts();
        String last = parts.get(parts.size() - 1);
        if (parts.size() > 1 && aliases.contains(parts.get(0))) {
            return source(new Query.Generated(List.of(name)), table, last);
        }
        return source(renamed(ctes.use(String.join(".", parts)), columns), table, last);
    }

    private static boolean isGenerator(SQLMethodInvokeExpr call) {
        String function = Tokens.name(call.getMethodName());
        if (function.equals("table") || function.equals("lateral")) {
            return call.getArguments().stream()
                    .allMatch(inner -> inner instanceof SQLQueryExpr
                            || (inner instanceof SQLMethodInvokeExpr nested && isGenerator(nested)));
        }
        return GENERATORS.contains(function);
    }

    private From generated(List<? extends SQLExpr> inputs, List<? extends SQLExpr> columns, SQLTableSource source) {
        return source(renamed(new Query.Generated(exprs.all(inputs)), columns), source, "");
    }

    private From source(Query query, SQLTableSource source, String ownName) {
        String alias = source.getAlias() == null ? ownName : Tokens.name(source.getAlias());
        aliases.add(alias);
        return new Query.Source(query, alias);
    }

    private From join(SQLJoinTableSource join) {
        From left = convert(join.getLeft());
        From right = convert(join.getRight());
        Kept kept = switch (join.getJoinType()) {
            case COMMA, JOIN, INNER_JOIN, CROSS_JOIN, NATURAL_JOIN, NATURAL_INNER_JOIN, LEFT_SEMI_JOIN ->
                new Kept(false, false);
            case LEFT_OUTER_JOIN, NATURAL_LEFT_JOIN, LEFT_ANTI_JOIN -> new Kept(true, false);
            case RIGHT_OUTER_JOIN, NATURAL_RIGHT_JOIN -> new Kept(false, true);
            default -> new Kept(true, true);
        };
        boolean natural = join.isNatural() || join.getJoinType().name.startsWith("NATURAL");
        return new Query.Join(left, right, kept, exprs.optional(join.getCondition()), names(join.getUsing()), natural);
    }
}
