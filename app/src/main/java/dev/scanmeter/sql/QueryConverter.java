package dev.scanmeter.sql;

import com.alibaba.druid.sql.SQLUtils;
import com.alibaba.druid.sql.ast.SQLExpr;
import com.alibaba.druid.sql.ast.SQLObject;
import com.alibaba.druid.sql.ast.SQLOrderBy;
import com.alibaba.druid.sql.ast.SQLStatement;
import com.alibaba.druid.sql.ast.expr.SQLAllColumnExpr;
import com.alibaba.druid.sql.ast.expr.SQLGroupingSetExpr;
import com.alibaba.druid.sql.ast.expr.SQLPropertyExpr;
import com.alibaba.druid.sql.ast.statement.SQLCreateTableStatement;
import com.alibaba.druid.sql.ast.statement.SQLInsertStatement;
import com.alibaba.druid.sql.ast.statement.SQLSelect;
import com.alibaba.druid.sql.ast.statement.SQLSelectGroupByClause;
import com.alibaba.druid.sql.ast.statement.SQLSelectItem;
import com.alibaba.druid.sql.ast.statement.SQLSelectQuery;
import com.alibaba.druid.sql.ast.statement.SQLSelectQueryBlock;
import com.alibaba.druid.sql.ast.statement.SQLSelectStatement;
import com.alibaba.druid.sql.ast.statement.SQLUnionOperator;
import com.alibaba.druid.sql.ast.statement.SQLUnionQuery;
import com.alibaba.druid.sql.ast.statement.SQLValuesQuery;
import com.alibaba.druid.sql.ast.statement.SQLWithSubqueryClause;
import dev.scanmeter.sql.Query.Clauses;
import dev.scanmeter.sql.Query.Grouping;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses one statement, and turns the parser's tree into a {@link Query}. */
final class QueryConverter {
    private final Depth depth = new Depth();
    private final Ctes ctes;
    private final ExprConverter exprs;
    private final FromConverter sources;

    /** A statement, and the names of the stored tables that it reaches, as written and sorted. */
    record Parsed(Query query, List<String> tables) {}

    private QueryConverter(Context context) {
        this.ctes = new Ctes(context);
        this.exprs = new ExprConverter(context, depth, this::query);
        this.sources = new FromConverter(exprs, ctes, depth, this::query);
    }

    /** Throws {@link NotUnderstood}, or whatever the parser throws. */
    static Parsed parse(String text, Context context) {
        List<SQLStatement> statements =
                SQLUtils.parseStatements(text, context.dialect().grammar());
        if (statements.size() != 1) {
            throw new NotUnderstood("the SQL is not a single statement");
        }
        QueryConverter converter = new QueryConverter(context);
        Query query = converter.statement(statements.get(0));
        return new Parsed(query, List.copyOf(converter.ctes.tables()));
    }

    static Query everythingFrom(Query.From from, Clauses clauses) {
        Query.Item star = new Query.Star(Optional.empty(), List.of(), Map.of());
        return new Query.Select(List.of(star), Optional.of(from), clauses);
    }

    private Query statement(SQLStatement statement) {
        if (statement instanceof SQLSelectStatement select) {
            return query(select.getSelect());
        }
        if (statement instanceof SQLInsertStatement insert) {
            return with(
                    insert.getWith(),
                    () -> insert.getQuery() == null
                            ? new Query.Generated(exprs.all(insert.getValuesList()))
                            : query(insert.getQuery()));
        }
        if (statement instanceof SQLCreateTableStatement create && create.getSelect() != null) {
            return query(create.getSelect());
        }
        throw new NotUnderstood("the SQL is a kind of statement that is not modelled");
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
        } else if (node instanceof SQLValuesQuery values) {
            query = new Query.Generated(exprs.all(values.getValues()));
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
                    Boolean.TRUE.equals(clause.getRecursive()),
                    () -> FromConverter.renamed(query(entry.getSubQuery()), entry.getColumns()));
        }
        Query query = body.get();
        ctes.close();
        return query;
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

    /** A run of one operator can be thousands long, and so is not walked by recursion. */
    private Query union(SQLUnionQuery union) {
        List<Query> branches = new ArrayList<>();
        Deque<SQLSelectQuery> pending = new ArrayDeque<>(union.getRelations());

        while (!pending.isEmpty()) {
            SQLSelectQuery next = pending.pop();
            if (next instanceof SQLUnionQuery inner && continues(union, inner)) {
                for (int at = inner.getRelations().size() - 1; at >= 0; at--) {
                    pending.push(inner.getRelations().get(at));
                }

            } else {
                branches.add(query(next));
            }
        }
        return new Query.SetOperation(branches, union.getOperator() != SQLUnionOperator.UNION_ALL);
    }

    private static boolean continues(SQLUnionQuery outer, SQLUnionQuery inner) {
        return inner.getOperator() == outer.getOperator()
                && inner.getWith() == null
                && inner.getOrderBy() == null
                && inner.getLimit() == null;
    }

    private Query block(SQLSelectQueryBlock block, List<SQLExpr> outerOrder, boolean outerLimit) {
        if (block.getConnectBy() != null) {
            throw new NotUnderstood("the SQL has a CONNECT BY, which is not modelled");
        }
        return with(
                block.getWith(),
                () -> sources.within(block.getFrom(), from -> {
                    List<Query.Item> items = new ArrayList<>();
                    for (SQLSelectItem item : block.getSelectList()) {
                        items.add(item(item));
                    }
                    return new Query.Select(items, from, clauses(block, outerOrder, outerLimit));
                }));
    }

    private Clauses clauses(SQLSelectQueryBlock block, List<SQLExpr> outerOrder, boolean outerLimit) {
        List<Expr> others = new ArrayList<>(exprs.optional(block.getQualify()));
        if (block.getWindows() != null) {
            block.getWindows().forEach(window -> others.add(exprs.convert(window.getOver())));
        }
        others.addAll(exprs.all(block.getDistributeBy()));
        others.addAll(exprs.all(block.getSortBy()));
        others.addAll(exprs.all(block.getClusterBy()));
        List<Expr> orderBy = exprs.all(keys(block.getOrderBy()));
        orderBy.addAll(exprs.all(outerOrder));
        SQLSelectGroupByClause groupBy = block.getGroupBy();
        return new Clauses(
                block.isDistinct(),
                exprs.optional(block.getWhere()),
                groupBy == null ? Grouping.NONE : grouping(groupBy),
                exprs.optional(groupBy == null ? null : groupBy.getHaving()),
                others,
                orderBy,
                outerLimit || block.getLimit() != null);
    }

    private Grouping grouping(SQLSelectGroupByClause clause) {
        List<Expr> keys = exprs.all(clause.getItems());
        boolean byAllItems = keys.remove(new Expr.Name(List.of("all")));
        boolean subtotals = clause.isWithRollUp()
                || clause.isWithCube()
                || clause.getItems().stream().anyMatch(SQLGroupingSetExpr.class::isInstance)
                || keys.stream().anyMatch(key -> key.isCall("rollup") || key.isCall("cube"));
        // Inside a ROLLUP a position is a slot, and could name any item.
        boolean mayHavePositions =
                subtotals && keys.stream().anyMatch(key -> key.contains(Expr.Slot.class::isInstance));
        return new Grouping(keys, byAllItems || mayHavePositions, subtotals);
    }

    private static List<SQLExpr> keys(@Nullable SQLOrderBy orderBy) {
        return orderBy == null
                ? List.of()
                : orderBy.getItems().stream().map(item -> item.getExpr()).toList();
    }

    private Query.Item item(SQLSelectItem item) {
        if (item.getExpr() instanceof SQLAllColumnExpr star) {
            Map<String, Expr> replace = new HashMap<>();
            star.getReplace().forEach(each -> replace.put(Tokens.name(each.getAlias()), exprs.convert(each.getExpr())));
            List<String> except = star.getExcept() == null ? List.of() : FromConverter.names(star.getExcept());
            return new Query.Star(Optional.ofNullable(star.getOwner()).map(exprs::convert), except, replace);
        }
        if (item.getExpr() instanceof SQLPropertyExpr property
                && property.getName().equals("*")) {
            return new Query.Star(Optional.of(exprs.convert(property.getOwner())), List.of(), Map.of());
        }
        Expr value = exprs.convert(item.getExpr());
        if (item.getAlias() != null) {
            return new Query.Named(Tokens.name(item.getAlias()), value);
        }
        String own =
                value instanceof Expr.Name name ? name.parts().get(name.parts().size() - 1) : "";
        return new Query.Named(Tokens.asName(own), value);
    }
}
