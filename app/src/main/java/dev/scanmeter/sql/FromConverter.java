package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLObject;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.statement.SQLExprTableSource;
import com.alibaba.druid.sql.ast.statement.SQLJoinTableSource;
import com.alibaba.druid.sql.ast.statement.SQLSubqueryTableSource;
import com.alibaba.druid.sql.ast.statement.SQLTableSource;
import com.alibaba.druid.sql.ast.statement.SQLUnionQueryTableSource;
import dev.scanmeter.sql.Query.From;
import dev.scanmeter.sql.Query.Kept;
import java.util.ArrayList;
import java.util.Collections;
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
            "split_to_table",
            "strtok_split_to_table",
            "posexplode_outer",
            "inline_outer",
            "stack",
            "json_tuple",
            "variant_explode");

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

    /** The parser takes some keywords for aliases where it does not expect them. */
    static String alias(String word) {
        if (!word.startsWith(Tokens.ENCODED)) {
            throw NotUnderstood.unparsed();
        }
        return Tokens.name(word);
    }

    static List<String> names(List<? extends SQLExpr> columns) {
        return Lists.mapped(columns, column -> Tokens.name(((SQLIdentifierExpr) column).getName()));
    }

    private From convert(SQLTableSource source) {
        depth.enter();
        From from = ofKind(source);
        depth.leave();
        return from;
    }

    private From ofKind(SQLTableSource source) {
        if (source instanceof SQLJoinTableSource join) {
            return join(join);
        }
        if (source instanceof SQLExprTableSource table) {
            return table(table);
        }
        if (source instanceof SQLSubqueryTableSource subquery) {
            return source(queries.apply(subquery.getSelect()), source, "");
        }
        if (source instanceof SQLUnionQueryTableSource union) {
            return source(queries.apply(union.getUnion()), source, "");
        }
        throw new NotUnderstood("the SQL reads from a kind of source that is not modelled");
    }

    private From table(SQLExprTableSource table) {
        if (table.getExpr() instanceof SQLMethodInvokeExpr call) {
            return source(function(call), table, "");
        }
        List<String> parts = path(table.getExpr());
        String last = parts.get(parts.size() - 1);
        if (parts.size() > 1 && aliases.contains(parts.get(0))) {
            return source(new Query.Generated(List.of(new Expr.Name(parts))), table, last);
        }
        return source(ctes.use(String.join(".", parts)), table, last);
    }

    private Query function(SQLMethodInvokeExpr call) {
        if (call.getMethodName().equals(Marker.TARGET)) {
            return ctes.target(String.join(".", path(call.getArguments().get(0))));
        }
        if (!isGenerator(call)) {
            throw new NotUnderstood("the SQL reads from a table function");
        }
        boolean ofArguments = call.getMethodName().equals(Marker.ROWS)
                || Tokens.name(call.getMethodName()).equals("unnest");
        return new Query.Generated(exprs.all(ofArguments ? call.getArguments() : List.of(call)));
    }

    private static List<String> path(SQLExpr written) {
        List<String> parts = new ArrayList<>();
        SQLExpr rest = written;
        while (rest instanceof SQLPropertyExpr property) {
            parts.add(Tokens.name(property.getName()));
            rest = property.getOwner();
        }
        String first = rest instanceof SQLIdentifierExpr word && word.getName().startsWith(Tokens.ENCODED)
                ? Tokens.name(word.getName())
                : "";
        if (first.isEmpty() || first.startsWith(Tokens.PARAMETER)) {
            throw new NotUnderstood("the SQL reads from a file");
        }
        parts.add(first);
        Collections.reverse(parts);
        return parts;
    }

    private static boolean isGenerator(SQLMethodInvokeExpr call) {
        String function = Tokens.name(call.getMethodName());
        if (function.equals("table")) {
            return call.getArguments().stream()
                    .allMatch(inner -> inner instanceof SQLMethodInvokeExpr nested && isGenerator(nested));
        }
        return call.getMethodName().equals(Marker.ROWS) || GENERATORS.contains(function);
    }

    private From source(Query query, SQLTableSource source, String ownName) {
        String written = source.getAlias() == null ? ownName : alias(source.getAlias());
        if (!written.contains(Marker.COLUMN_SEPARATOR)) {
            aliases.add(written);
            return new Query.Source(query, written);
        }
        List<String> names = List.of(written.split(Marker.COLUMN_SEPARATOR, -1));
        aliases.add(names.get(0));
        return new Query.Source(new Query.Renamed(query, names.subList(1, names.size())), names.get(0));
    }

    private From join(SQLJoinTableSource join) {
        From left = convert(join.getLeft());
        From right = convert(join.getRight());
        Kept kept = switch (join.getJoinType()) {
            case COMMA, JOIN, INNER_JOIN, CROSS_JOIN, LEFT_SEMI_JOIN -> new Kept(false, false);
            case LEFT_OUTER_JOIN, LEFT_ANTI_JOIN -> new Kept(true, false);
            case RIGHT_OUTER_JOIN -> new Kept(false, true);
            default -> new Kept(true, true);
        };
        boolean natural = join.getCondition() instanceof SQLMethodInvokeExpr call
                && call.getMethodName().equals(Marker.NATURAL);
        return new Query.Join(
                left,
                right,
                kept,
                exprs.optional(natural ? null : join.getCondition()),
                names(join.getUsing()),
                natural);
    }
}
