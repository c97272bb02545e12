package dev.scanmeter.sql;

import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLObject;
import com.alibaba.druid.sql.ast.SQLOrderBy;
import com.alibaba.druid.sql.ast.SQLStatement;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.alibaba.druid.sql.ast.expr.SQLIdentifierExpr;
import com.alibaba.druid.sql.ast.expr.SQLMethodInvokeExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.statement.SQLExprTableSource;
import com.alibaba.druid.sql.ast.statement.SQLSelect;
import com.alibaba.druid.sql.ast.statement.SQLSelectGroupByClause;
import com.alibaba.druid.sql.ast.statement.SQLSelectItem;
import com.alibaba.druid.sql.ast.statement.SQLSelectQuery;
import com.alibaba.druid.sql.ast.statement.SQLSelectQueryBlock;
import com.alibaba.druid.sql.ast.statement.SQLSelectStatement;
import com.alibaba.druid.sql.ast.statement.SQLUnionOperator;
import com.alibaba.druid.sql.ast.statement.SQLUnionQuery;
import com.alibaba.druid.sql.ast.statement.SQLWithSubqueryClause;
import com.alibaba.druid.sql.dialect.bigquery.parser.BigQueryStatementParser;
import com.alibaba.druid.sql.parser.SQLStatementParser;
import com.alibaba.druid.sql.parser.Token;
import dev.scanmeter.sql.Query.Clauses;
import dev.scanmeter.sql.Query.Grouping;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses one query, and turns the parser's tree into a {@link Query}. */
final class QueryConverter {
    private final Depth depth = new Depth();
    private final Dialect dialect;
    private final Ctes ctes;
    private final ExprConverter exprs;
    private final FromConverter sources;

    /** A statement, and the names of the stored tables that it reaches, as written and sorted. */
    record Parsed(Query query, List<String> tables) {}

    private QueryConverter(Context context) {
        this.dialect = context.dialect();
        this.ctes = new Ctes(context);
        this.exprs = new ExprConverter(context, depth, this::query);
        this.sources = new FromConverter(exprs, ctes, depth, this::query);
    }

    /** Throws {@link NotUnderstood}, or whatever the parser throws. */
    static Parsed parse(String text, Context context) {
        if (!(statement(text) instanceof SQLSelectStatement select)) {
            throw NotUnderstood.unparsed();
        }
        QueryConverter converter = new QueryConverter(context);
        Query query = converter.query(select.getSelect());
        return new Parsed(query, List.copyOf(converter.ctes.tables()));
    }

    private static SQLStatement statement(String text) {
        SQLStatementParser parser = new BigQueryStatementParser(text);
        // Asked for a list that begins with SELECT, the parser first splits the whole text with a regular expression.
        List<SQLStatement> statements =
                parser.getLexer().token() == Token.SELECT ? List.of(parser.parseSelect()) : parser.parseStatementList();
        if (statements.size() != 1 || parser.getLexer().token() != Token.EOF) {
            throw NotUnderstood.unparsed();
        }
        return statements.get(0);
    }

    private static Query everythingFrom(Query.From from, Clauses clauses) {
        Query.Item star = new Query.Star(Optional.empty(), Set.of(), Map.of());
        return new Query.Select(List.of(star), Optional.of(from), clauses);
    }

    private Query query(SQLObject node) {
        depth.enter();
        Query query;
        if (node instanceof SQLSelect select) {
            query = with(select.getWithSubQuery(), () -> select(select));
        } else if (node instanceof SQLSelectQueryBlock block) {
            query = block(block, List.of(), false);
        } else if (node instanceof SQLUnionQuery union) {
            query = with(
                    union.getWith(), () -> ordered(union(union), keys(union.getOrderBy()), union.getLimit() != null));
        } else {
            throw new NotUnderstood("the SQL has a kind of query that is not modelled");
        }
        depth.leave();
        return query;
    }

    private Query with(@Nullable SQLWithSubqueryClause clause, Supplier<Query> body) {
        if (clause == null) {
            return body.get();
        }
        ctes.open();
        for (SQLWithSubqueryClause.Entry entry : clause.getEntries()) {
            ctes.define(
                    Tokens.name(entry.getAlias()),
                    mayRecur(clause, entry),
                    () -> FromConverter.renamed(query(entry.getSubQuery()), entry.getColumns()));
        }
        Query query = body.get();
        ctes.close();
        return query;
    }

    /** Snowflake needs no RECURSIVE, but there a CTE may also begin by reading the table whose name it takes. */
    private boolean mayRecur(SQLWithSubqueryClause clause, SQLWithSubqueryClause.Entry entry) {
        if (!(entry.getSubQuery().getQuery() instanceof SQLUnionQuery union)) {
            return false;
        }
        return Boolean.TRUE.equals(clause.getRecursive())
                || (dialect == Dialect.SNOWFLAKE && !reads(union.getRelations().get(0), entry.getAlias()));
    }

    private static boolean reads(SQLObject node, String table) {
        return (node instanceof SQLExprTableSource source && source.getExpr() instanceof SQLIdentifierExpr name)
                ? name.getName().equals(table)
                : Lists.any(Children.of(node), child -> reads(child, table));
    }

    private Query select(SQLSelect select) {
        boolean limited = select.getLimit() != null || select.getRowCount() != null || select.getOffset() != null;
        List<SQLExpr> orderBy = keys(select.getOrderBy());
        return select.getQuery() instanceof SQLSelectQueryBlock block
                ? block(block, orderBy, limited)
                : ordered(query(select.getQuery()), orderBy, limited);
    }

    private Query ordered(Query query, List<SQLExpr> orderBy, boolean limited) {
        return orderBy.isEmpty() && !limited
                ? query
                : everythingFrom(new Query.Source(query, ""), Clauses.ordering(exprs.all(orderBy), limited));
    }

    /**
     * A run of operators can be thousands long, and so is not walked by recursion. The branches up to the last operator
     * that compares rows are all taken to be compared.
     */
    private Query union(SQLUnionQuery union) {
        List<Query> branches = new ArrayList<>();
        int compared = 0;
        boolean byName = false;
        Deque<Branch> pending = new ArrayDeque<>(List.of(new Branch(SQLUnionOperator.UNION_ALL, union)));
        while (!pending.isEmpty()) {
            Branch next = pending.pop();
            if (next.query() instanceof SQLUnionQuery inner
                    && ((branches.isEmpty() && pending.isEmpty()) || continues(inner))) {
                for (int at = inner.getRelations().size() - 1; at >= 0; at--) {
                    pending.push(new Branch(
                            at == 0 ? next.after() : inner.getOperator(),
                            inner.getRelations().get(at)));
                }
            } else {
                branches.add(query(next.query()));
                compared = next.after() == SQLUnionOperator.UNION_ALL ? compared : branches.size();
                byName |= next.after().name().startsWith("INTERSECT");
            }
        }
        if (byName) {
            return new Query.Generated(branches.stream()
                    .<Expr>map(branch -> new Expr.Subquery(branch, true))
                    .toList());
        }
        if (compared > 0 && compared < branches.size()) {
            Query first = new Query.SetOperation(List.copyOf(branches.subList(0, compared)), true);
            branches.subList(0, compared).clear();
            branches.add(0, first);
            compared = 0;
        }
        return new Query.SetOperation(branches, compared > 0);
    }

    private record Branch(SQLUnionOperator after, SQLSelectQuery query) {}

    private static boolean continues(SQLUnionQuery inner) {
        return !inner.isParenthesized()
                && inner.getWith() == null
                && inner.getOrderBy() == null
                && inner.getLimit() == null;
    }

    private Query block(SQLSelectQueryBlock block, List<SQLExpr> outerOrder, boolean outerLimit) {
        List<SQLSelectItem> list = block.getSelectList();
        boolean top = list.get(0).getExpr() instanceof SQLMethodInvokeExpr call
                && call.getMethodName().equals(Marker.TOP);
        return with(
                block.getWith(),
                () -> sources.within(block.getFrom(), from -> {
                    List<Query.Item> items = new ArrayList<>();
                    for (SQLSelectItem item : list.subList(top ? 1 : 0, list.size())) {
                        items.add(item(item));
                    }
                    return new Query.Select(items, from, clauses(block, outerOrder, outerLimit || top));
                }));
    }

    private Clauses clauses(SQLSelectQueryBlock block, List<SQLExpr> outerOrder, boolean outerLimit) {
        List<Expr> orderBy = exprs.all(keys(block.getOrderBy()));
        orderBy.addAll(exprs.all(outerOrder));
        SQLSelectGroupByClause groupBy = block.getGroupBy();
        return new Clauses(
                block.isDistinct(),
                exprs.optional(block.getWhere()),
                groupBy == null ? Grouping.NONE : grouping(groupBy),
                exprs.optional(groupBy == null ? null : groupBy.getHaving()),
                exprs.optional(block.getQualify()),
                orderBy,
                outerLimit || block.getLimit() != null);
    }

    private Grouping grouping(SQLSelectGroupByClause clause) {
        List<Expr> keys = exprs.all(clause.getItems());
        boolean byAllItems = keys.remove(Grouping.ALL);
        boolean subtotals = clause.isWithRollUp()
                || clause.isWithCube()
                || Lists.any(keys, key -> key.isCall("rollup") || key.isCall("cube"));
        // Inside a ROLLUP a position is a slot, and could name any item.
        boolean mayHavePositions = subtotals && Lists.any(keys, key -> key.contains(Expr.Slot.class::isInstance));
        return new Grouping(keys, byAllItems || mayHavePositions, subtotals);
    }

    private static List<SQLExpr> keys(@Nullable SQLOrderBy orderBy) {
        return orderBy == null ? List.of() : Lists.mapped(orderBy.getItems(), item -> item.getExpr());
    }

    private Query.Item item(SQLSelectItem item) {
        if (item.getExpr() instanceof SQLAllColumnExpr star) {
            Map<String, Expr> replace = new HashMap<>();
            star.getReplace().forEach(each -> replace.put(Tokens.name(each.getAlias()), exprs.convert(each.getExpr())));
            List<String> except = star.getExcept() == null
                    ? List.of()
                    : FromConverter.names(star.getExcept().stream()
                            .filter(SQLIdentifierExpr.class::isInstance)
                            .toList());
            return new Query.Star(
                    Optional.ofNullable(star.getOwner()).map(exprs::convert), new LinkedHashSet<>(except), replace);
        }
        if (item.getExpr() instanceof SQLPropertyExpr property
                && property.getName().equals("*")) {
            return new Query.Star(Optional.of(exprs.convert(property.getOwner())), Set.of(), Map.of());
        }
        Expr value = exprs.convert(item.getExpr());
        if (item.getAlias() != null) {
            String alias = FromConverter.alias(item.getAlias());
            if (alias.contains(Marker.COLUMN_SEPARATOR)) {
                throw NotUnderstood.unparsed();
            }
            return new Query.Named(alias, value);
        }
        Expr written = value.isCall(Expr.Call.VARIABLE) ? value.operands().get(0) : value;
        if (written.isCall(".") && written.operands().get(1) instanceof Expr.Constant field) {
            return new Query.Named(field.value().text(), value);
        }
        String own = written instanceof Expr.Name name
                ? name.parts().get(name.parts().size() - 1)
                : "";
        return new Query.Named(Tokens.asName(own), value);
    }
}
