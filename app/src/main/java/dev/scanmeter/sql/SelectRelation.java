package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One SELECT. */
final class SelectRelation extends Relation {
    /** An item that names a column twice doubles a filter at each level, so it is copied only into a filter below this. */
    private static final int MOST_MENTIONS = 64;

    private final List<Expr> items;
    private final Sources sources;
    private final Rows rows;

    /**
     * What decides which rows there are, and their order.
     *
     * @param early the terms that may be tested before grouping and windows
     * @param late the terms that are tested after the windows
     * @param needed all else that the rows depend on, apart from the joins' terms
     * @param keepsOrder whether the rows come out in the order of the source's
     */
    record Rows(
            List<Expr> early,
            List<Expr> late,
            List<Expr> needed,
            List<Expr> order,
            boolean keepsOrder,
            boolean limited,
            boolean subtotals) {}

    /** Takes a value for each name and then for each member. */
    SelectRelation(List<String> names, List<Member> members, List<Expr> items, Sources sources, Rows rows) {
        super(names, members);
        this.items = items;
        this.sources = sources;
        this.rows = rows;
    }

    @Override
    void read(Demand demand, Demands demands) {
        boolean ordered = demand.ordered() || rows.limited();
        boolean onlyEarly = demand.filters().isEmpty() && rows.late().isEmpty();
        List<Expr.Window> windows = onlyEarly ? List.of() : new Needs(demand.outputsAndFiltered(), ordered).windows;
        Pushdown pushdown = new Pushdown(sources, onlyEarly ? rows.early() : terms(demand, windows));
        pushdown.stopped().forEach((term, barrier) -> stop(term, barrier, demands));
        for (Expr filter : demand.filters()) {
            BitSet tested = Demand.positionsIn(filter);
            for (int at = tested.nextSetBit(0); at >= 0; at = tested.nextSetBit(at + 1)) {
                Optional<Barrier> barrier = barrier(items.get(at), windows);
                if (barrier.isPresent()) {
                    stopped(at, barrier.get(), demands);
                }
            }
        }
        Needs needs = new Needs(demand.outputs(), ordered);
        needs.add(pushdown.residue());
        for (int source = 0; source < sources.count(); source++) {
            demands.read(new Demand(
                    sources.relation(source),
                    needs.columns[source],
                    pushdown.filters(source),
                    ordered && rows.keepsOrder()));
        }
        for (Expr.Nested nested : needs.subqueries) {
            Relation relation = nested.relation();
            BitSet outputs = nested.usesOutputs() ? relation.allOutputs() : new BitSet();
            demands.read(new Demand(relation, outputs, List.of(), nested.usesOutputs()));
        }
    }

    @Override
    void stopped(int position, Barrier barrier, Demands demands) {
        if (Conditions.isCopyable(items.get(position))) {
            stop(items.get(position), barrier, demands);
        }
    }

    private void stop(Expr tested, Barrier barrier, Demands demands) {
        tested.forEach(part -> {
            if (part instanceof Expr.Column column) {
                demands.stop(sources.relation(column.source()), column.position(), barrier);
            }
        });
    }

    /** All that may be tested straight after the joins. */
    private List<Expr> terms(Demand demand, List<Expr.Window> windows) {
        List<Expr> terms = new ArrayList<>(rows.early());
        for (Expr term : rows.late()) {
            if (Conditions.isDeterministic(term) && removesWholePartitions(term, windows)) {
                terms.add(term);
            }
        }
        for (Expr filter : demand.filters()) {
            boolean mayGrow = Conditions.mentions(filter) < MOST_MENTIONS;
            terms.addAll(Conditions.terms(List.of(inlined(filter, windows, mayGrow))));
        }
        return terms;
    }

    /**
     * The filter in terms of the sources, as far as it may pass. Grouping needs no check: an item without an aggregate
     * is the same throughout its group, so whole groups go.
     */
    private Expr inlined(Expr filter, List<Expr.Window> windows, boolean mayGrow) {
        if (!(filter instanceof Expr.Column output)) {
            return filter.withOperands(operand -> inlined(operand, windows, mayGrow));
        }
        Expr item = items.get(output.position());
        boolean passes = Conditions.isCopyable(item)
                && (mayGrow || Conditions.mentions(item) <= 1)
                && barrier(item, windows).isEmpty();
        return passes ? item : new Expr.Output(output.position());
    }

    /** What makes the rows that remain depend on those that an early test of the item would remove. */
    private Optional<Barrier> barrier(Expr item, List<Expr.Window> windows) {
        if (rows.limited()) {
            return Optional.of(Barrier.LIMIT);
        }
        if (rows.subtotals()) {
            return Optional.of(Barrier.SUBTOTALS);
        }
        return removesWholePartitions(item, windows) ? Optional.empty() : Optional.of(Barrier.WINDOW);
    }

    private static boolean removesWholePartitions(Expr tested, List<Expr.Window> windows) {
        return !Lists.any(
                windows, window -> !isFunctionOf(tested, window.operands().subList(0, window.keys())));
    }

    private static boolean isFunctionOf(Expr expr, List<Expr> keys) {
        return keys.contains(expr)
                || (!(expr instanceof Expr.Column)
                        && !Lists.any(expr.operands(), operand -> !isFunctionOf(operand, keys)));
    }

    /** All that some expressions depend on, starting from some outputs and what the SELECT always needs. */
    private final class Needs {
        private final BitSet outputs = new BitSet();
        private final BitSet[] columns = new BitSet[sources.count()];
        private final List<Expr.Window> windows = new ArrayList<>();
        private final Set<Expr.Nested> subqueries = new LinkedHashSet<>();

        Needs(BitSet wanted, boolean ordered) {
            for (int source = 0; source < columns.length; source++) {
                columns[source] = new BitSet();
            }
            add(rows.needed());
            if (ordered) {
                add(rows.order());
            }
            for (int at = wanted.nextSetBit(0); at >= 0; at = wanted.nextSetBit(at + 1)) {
                addOutput(at);
            }
        }

        void add(List<Expr> exprs) {
            for (int at = 0; at < exprs.size(); at++) {
                add(exprs.get(at));
            }
        }

        private void add(Expr expr) {
            if (expr instanceof Expr.Call call) {
                add(call.operands());
            } else if (expr instanceof Expr.Column column) {
                columns[column.source()].set(column.position());
            } else if (expr instanceof Expr.Output output) {
                addOutput(output.position());
            } else if (expr instanceof Expr.Window window) {
                windows.add(window);
                add(window.operands());
            } else if (expr instanceof Expr.Nested nested) {
                subqueries.add(nested);
                add(nested.operands());
            }
        }

        private void addOutput(int position) {
            if (!outputs.get(position)) {
                outputs.set(position);
                add(items.get(position));
            }
        }
    }
}
