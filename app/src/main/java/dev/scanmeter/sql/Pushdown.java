package dev.scanmeter.sql;

import dev.scanmeter.sql.Query.Kept;
import dev.scanmeter.sql.Sources.Join;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Deals the conditions of one SELECT out to its sources, wherever testing them early leaves the result unchanged. */
final class Pushdown {
    private final Map<Integer, Set<Expr>> filters = new HashMap<>();
    private final List<Expr> residue = new ArrayList<>();
    private final Map<Expr, Barrier> stopped = new LinkedHashMap<>();
    /** The sources that an outer join has padded with nulls so far. */
    private final BitSet padded = new BitSet();

    /** Takes the terms that are tested after all the joins. */
    Pushdown(Sources sources, List<Expr> terms) {
        for (Join join : tightened(sources.joins(), terms)) {
            BitSet open = removable(join);
            place(join.terms(), open);
            if (join.kept().left()) {
                padded.set(join.right(), join.end());
            }
            if (join.kept().right()) {
                padded.set(join.left(), join.right());
            }
        }
        BitSet all = new BitSet();
        all.set(0, sources.count());
        place(terms, all);
    }

    /** The source's filters, on its outputs. */
    List<Expr> filters(int source) {
        Set<Expr> own = filters.get(source);
        return own == null ? List.of() : List.copyOf(own);
    }

    /** The terms that the SELECT must still test itself. */
    List<Expr> residue() {
        return residue;
    }

    /** The terms on one source alone that a join keeps from it. */
    Map<Expr, Barrier> stopped() {
        return stopped;
    }

    /** An outer join is an inner one where a later term rejects the rows that it pads. */
    private static List<Join> tightened(List<Join> joins, List<Expr> terms) {
        if (!Lists.any(joins, join -> join.kept().left() || join.kept().right())) {
            return joins;
        }
        List<Join> tightened = new ArrayList<>(joins);
        BitSet neverNull = rejectedWhenNull(terms);
        for (int at = joins.size() - 1; at >= 0; at--) {
            Join join = joins.get(at);
            Kept kept = new Kept(
                    join.kept().left()
                            && neverNull.get(join.right(), join.end()).isEmpty(),
                    join.kept().right()
                            && neverNull.get(join.left(), join.right()).isEmpty());
            tightened.set(at, new Join(join.left(), join.right(), join.end(), kept, join.terms()));
            BitSet rejected = rejectedWhenNull(join.terms());
            rejected.and(removable(tightened.get(at)));
            neverNull.or(rejected);
        }
        return tightened;
    }

    private static BitSet rejectedWhenNull(List<Expr> terms) {
        BitSet rejected = new BitSet();
        for (Expr term : terms) {
            BitSet sources = sourcesIn(term);
            for (int source = sources.nextSetBit(0); source >= 0; source = sources.nextSetBit(source + 1)) {
                if (Conditions.rejectsNulls(term, source)) {
                    rejected.set(source);
                }
            }
        }
        return rejected;
    }

    /** ON cannot remove rows of a side that is kept. */
    private static BitSet removable(Join join) {
        BitSet open = new BitSet();
        open.set(join.left(), join.right(), !join.kept().left());
        open.set(join.right(), join.end(), !join.kept().right());
        return open;
    }

    private void place(List<Expr> terms, BitSet open) {
        for (Expr term : terms) {
            place(term, open);
        }
    }

    /** Each source whose rows the term may remove gets what the term says of it alone, with the rest unknown. */
    private void place(Expr term, BitSet open) {
        BitSet sources = sourcesIn(term);
        boolean whole = sources.cardinality() == 1 && !term.contains(Pushdown::staysAbove);
        boolean oneKey = sources.cardinality() > 1
                && term.contains(part -> part instanceof Expr.Call call && call.isCall(Conditions.EITHER_KEY))
                && variables(term, new LinkedHashSet<>()).size() == 1;
        for (int source = sources.nextSetBit(0); source >= 0; source = sources.nextSetBit(source + 1)) {
            Expr own = within(term, source, oneKey);
            if (open.get(source)
                    && Conditions.mentions(own) > 0
                    && (!padded.get(source) || Conditions.rejectsNulls(own, 0))) {
                filters.computeIfAbsent(source, any -> new LinkedHashSet<>()).add(own);
            } else {
                if (whole) {
                    stopped.put(term, open.get(source) ? Barrier.PADDED_SIDE : Barrier.KEPT_SIDE);
                }
                whole = false;
            }
        }
        if (!whole) {
            residue.add(term);
        }
    }

    private static BitSet sourcesIn(Expr term) {
        return Expr.columns(term, Expr.Column::source, new BitSet());
    }

    private static Set<Expr> variables(Expr expr, Set<Expr> found) {
        if (expr instanceof Expr.Column || expr.isCall(Conditions.EITHER_KEY) || staysAbove(expr)) {
            found.add(expr);
        } else {
            expr.operands().forEach(operand -> variables(operand, found));
        }
        return found;
    }

    private static boolean staysAbove(Expr expr) {
        return expr instanceof Expr.Nested
                || expr instanceof Expr.Output
                || expr instanceof Expr.Window
                || (expr instanceof Expr.Call call && call.isCall(Expr.Call.AGGREGATE));
    }

    /**
     * A full join's key stands for each side's only in a term that tests nothing else. Removing a row unmatches its
     * partner, which keeps the key but gains nulls that another test could accept.
     */
    private static Expr within(Expr expr, int source, boolean oneKey) {
        if (expr instanceof Expr.Column column) {
            return column.source() == source ? new Expr.Column(0, column.position()) : Expr.unknown();
        }
        if (expr.isCall(Conditions.EQUAL_KEYS) || (oneKey && expr.isCall(Conditions.EITHER_KEY))) {
            Expr left = expr.operands().get(0);
            return within(sourcesIn(left).get(source) ? left : expr.operands().get(1), source, oneKey);
        }
        return staysAbove(expr) ? Expr.unknown() : expr.withOperands(operand -> within(operand, source, oneKey));
    }
}
