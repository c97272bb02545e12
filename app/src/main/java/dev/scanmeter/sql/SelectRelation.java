package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
        List<Expr.Window> windows = new Needs(demand.outputsAndFiltered(), ordered).windows;
        Pushdown pushdown = new Pushdown(sources, terms(demand, windows));
        pushdown.stopped().forEach((term, barrier) -> stop(term, barrier, demands));
        for (Expr filter : demand.filters()) {
            Demand.positionsIn(filter).stream()
                    .forEach(position -> barrier(items.get(position), windows)
                            .ifPresent(barrier -> stopped(position, barrier, demands)));
        }
        Needs needs = new Needs(demand.outputs(), ordered);
        pushdown.residue().forEach(needs::add);
        for (int source = 0; source < sources.count(); source++) {
            demands.read(new Demand(
                    sources.relation(source),
                    needs.columns.get(source),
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
        rows.late().stream()
                .filter(term -> Conditions.isDeterministic(term) && removesWholePartitions(term, windows))
                .forEach(terms::add);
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
        return windows.stream()
                .allMatch(window -> isFunctionOf(tested, window.operands().subList(0, window.keys())));
    }

    private static boolean isFunctionOf(Expr expr, List<Expr> keys) {
        return keys.contains(expr)
                || (!(expr instanceof Expr.Column)
                        && expr.operands().stream().allMatch(operand -> isFunctionOf(operand, keys)));
    }

    /** All that some expressions depend on, starting from some outputs and what the SELECT always needs. */
    private final class Needs {
        private final BitSet outputs = new BitSet();
        private final List<BitSet> columns =
                Stream.generate(BitSet::new).limit(sources.count()).toList();
        private final List<Expr.Window> windows = new ArrayList<>();
        private final Set<Expr.Nested> subqueries = new LinkedHashSet<>();

        Needs(BitSet wanted, boolean ordered) {
            rows.needed().forEach(this::add);
            if (ordered) {
                rows.order().forEach(this::add);
            }
            wanted.stream().forEach(position -> add(new Expr.Output(position)));
        }

        void add(Expr expr) {
            expr.forEach(part -> {
                if (part instanceof Expr.Column column) {
                    columns.get(column.source()).set(column.position());
                } else if (part instanceof Expr.Output output && !outputs.get(output.position())) {
                    outputs.set(output.position());
                    add(items.get(output.position()));
                } else if (part instanceof Expr.Window window) {
                    windows.add(window);
                } else if (part instanceof Expr.Nested nested) {
                    subqueries.add(nested);
                }
            });
        }
    }
}
