package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deals the conditions of one SELECT out to its sources, wherever testing them early leaves the result unchanged. */
final class Pushdown {
    private final Map<Integer, List<Expr>> filters = new HashMap<>();
    private final List<Expr> residue = new ArrayList<>();

    /**
     * Each source gets what the term says of it alone, with the rest unknown.
     *
     * @param open the sources whose rows the term may remove
     * @param padded the sources that an outer join has padded with nulls before the term is tested
     */
    void place(Expr term, BitSet open, BitSet padded) {
        BitSet sources = new BitSet();
        term.forEach(part -> {
            if (part instanceof Expr.Column column) {
                sources.set(column.source());
            }
        });
        boolean whole = sources.cardinality() == 1 && !term.contains(Pushdown::staysAbove);
        for (int source : sources.stream().toArray()) {
            Expr own = within(term, source);
            if (open.get(source) && (!padded.get(source) || Conditions.rejectsNulls(own))) {
                filters.computeIfAbsent(source, any -> new ArrayList<>()).add(own);
            } else {
                whole = false;
            }
        }
        if (!whole) {
            residue.add(term);
        }
    }

    /** The source's filters, on its outputs. */
    List<Expr> filters(int source) {
        return filters.getOrDefault(source, List.of());
    }

    /** The terms that the SELECT must still test itself. */
    List<Expr> residue() {
        return residue;
    }

    private static boolean staysAbove(Expr expr) {
        return expr instanceof Expr.Nested
                || expr instanceof Expr.Output
                || expr instanceof Expr.Window
                || expr.isCall(Expr.Call.AGGREGATE);
    }

    private static Expr within(Expr expr, int source) {
        if (expr instanceof Expr.Column column) {
            return column.source() == source ? new Expr.Column(0, column.position()) : Expr.unknown();
        }
        return staysAbove(expr) ? Expr.unknown() : expr.withOperands(operand -> within(operand, source));
    }
}
