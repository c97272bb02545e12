package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import java.util.BitSet;
import java.util.List;

/** A query whose names are resolved. Relations are shared, and equal only to themselves. */
abstract class Relation {
    /** The name of an output that stands for columns whose own names are not known. */
    static final String ANY_NAME = Schema.ANY_NAME;

    private final List<String> names;

    Relation(List<String> names) {
        this.names = List.copyOf(names);
    }

    /** Of its outputs, in order. */
    final List<String> names() {
        return names;
    }

    /** How many of its first outputs a star stands for. */
    int starWidth() {
        return names.size();
    }

    final boolean isOpen() {
        return names.contains(ANY_NAME);
    }

    final BitSet allOutputs() {
        BitSet all = new BitSet();
        all.set(0, starWidth());
        return all;
    }

    /**
     * Asks its inputs for what it takes to make these outputs for the rows that pass the filters. A filter is on the
     * outputs, as columns of source 0, and the relation answers for the columns that a filter needs.
     */
    abstract void read(BitSet outputs, List<Expr> filters, Demands demands);

    /** The outputs, and those that the filters need if they stop here. */
    static BitSet including(BitSet outputs, List<Expr> filters) {
        BitSet more = (BitSet) outputs.clone();
        for (Expr filter : filters) {
            filter.forEach(part -> {
                if (part instanceof Expr.Column column) {
                    more.set(column.position());
                }
            });
        }
        return more;
    }
}
