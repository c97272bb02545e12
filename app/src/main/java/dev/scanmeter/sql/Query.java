package dev.scanmeter.sql;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A query as it is written. Every use of a CTE holds the same instance, so compare queries by identity only. */
sealed interface Query {
    /** One SELECT. */
    record Select(List<Item> items, Optional<From> from, Clauses clauses) implements Query {}

    /**
     * What follows FROM, and DISTINCT.
     *
     * @param others QUALIFY and the named windows
     */
    record Clauses(
            boolean distinct,
            List<Expr> where,
            Grouping grouping,
            List<Expr> having,
            List<Expr> others,
            List<Expr> orderBy,
            boolean limited) {
        static Clauses ordering(List<Expr> orderBy, boolean limited) {
            return new Clauses(false, List.of(), Grouping.NONE, List.of(), List.of(), orderBy, limited);
        }
    }

    /**
     * GROUP BY.
     *
     * @param byAllItems whether each item that is no aggregate is a key
     * @param subtotals whether there is a ROLLUP, a CUBE or GROUPING SETS
     */
    record Grouping(List<Expr> keys, boolean byAllItems, boolean subtotals) {
        static final Grouping NONE = new Grouping(List.of(), false, false);
        /** The key that stands for every item. */
        static final Expr ALL = new Expr.Name(List.of("all"));

        boolean isNone() {
            return keys.isEmpty() && !byAllItems && !subtotals;
        }
    }

    /** UNION, INTERSECT or EXCEPT. All but UNION ALL compare whole rows. */
    record SetOperation(List<Query> branches, boolean comparesRows) implements Query {}

    /** A query that is read in full whatever is used of it, as a recursive one is. */
    record Whole(Query query) implements Query {}

    /** The query with its first outputs under other names. */
    record Renamed(Query query, List<String> names) implements Query {}

    /** A stored table. */
    record Table(String name) implements Query {}

    /** Rows made from expressions, as by UNNEST or VALUES, in columns that may have any name. */
    record Generated(List<Expr> inputs) implements Query {}

    /** An entry of a select list. */
    sealed interface Item {}

    /** One output. Its name is empty if it has none. */
    record Named(String name, Expr value) implements Item {}

    /** {@code qualifier.* EXCEPT (...) REPLACE (...)}. */
    record Star(Optional<Expr> qualifier, Set<String> except, Map<String, Expr> replace) implements Item {}

    /** A FROM clause, or a side of a join. */
    sealed interface From {}

    /** A query under the name that qualifies its columns. */
    record Source(Query query, String alias) implements From {}

    /** Two sides, of which an outer join keeps the unmatched rows of one or both. */
    record Join(From left, From right, Kept kept, List<Expr> on, List<String> using, boolean natural) implements From {}

    /** The sides of a join that keep their unmatched rows. */
    record Kept(boolean left, boolean right) {}
}
