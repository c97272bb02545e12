package dev.scanmeter.sql;

import java.util.BitSet;
import java.util.List;

/**
 * What a query asks of one of its inputs.
 *
 * @param filters on the outputs, as columns of source 0; the relation answers for the columns that they need
 * @param ordered whether the order of the rows can reach the result
 */
record Demand(Relation relation, BitSet outputs, List<Expr> filters, boolean ordered) {
    /** The outputs, and those that the filters need if they stop here. */
    BitSet outputsAndFiltered() {
        BitSet all = (BitSet) outputs.clone();
        filters.forEach(filter -> Expr.columns(filter, Expr.Column::position, all));
        return all;
    }

    static BitSet positionsIn(Expr filter) {
        return Expr.columns(filter, Expr.Column::position, new BitSet());
    }
}
