package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** One SELECT. */
final class SelectRelation extends Relation {
    /** In nodes. An item is copied into a filter at each mention, so a large one would multiply its size. */
    private static final int LARGEST_INLINED = 32;

    private final List<Expr> items;
    private final Sources sources;
    private final List<Expr> alwaysNeeded;
    private final boolean passesFilters;

    /**
     * Takes the sources with the SELECT's own conditions already dealt out to them.
     *
     * @param alwaysNeeded what decides which rows there are, or their order
     * @param passesFilters false under a LIMIT or subtotals, where removing rows early changes those that remain
     */
    SelectRelation(
            List<String> names, List<Expr> items, Sources sources, List<Expr> alwaysNeeded, boolean passesFilters) {
        super(names);
        this.items = items;
        this.sources = sources;
        this.alwaysNeeded = alwaysNeeded;
        this.passesFilters = passesFilters;
    }

    @Override
    void read(BitSet outputs, List<Expr> filters, Demands demands) {
        Needs ifNothingPasses = new Needs();
        ifNothingPasses.add(including(outputs, filters));
        Pushdown incoming = new Pushdown();
        for (Expr filter : filters) {
            sources.place(inlined(filter, ifNothingPasses.windows), incoming);
        }
        Needs needs = new Needs();
        needs.add(outputs);
        incoming.residue().forEach(needs::add);
        for (int source = 0; source < sources.count(); source++) {
            List<Expr> all = Stream.concat(
                            sources.pushdown().filters(source).stream(), incoming.filters(source).stream())
                    .distinct()
                    .toList();
            demands.read(sources.relation(source), needs.columns.get(source), all);
        }
        for (Expr.Nested nested : needs.subqueries) {
            Relation relation = nested.relation();
            demands.read(relation, nested.usesOutputs() ? relation.allOutputs() : new BitSet(), List.of());
        }
    }

    /**
     * The filter in terms of the sources, as far as it may pass. Grouping needs no check: an item that is a column, or
     * a plain function of one, is the same throughout its group, so whole groups go.
     */
    private Expr inlined(Expr filter, List<Expr.Window> windows) {
        if (!(filter instanceof Expr.Column output)) {
            return filter.withOperands(operand -> inlined(operand, windows));
        }
        Expr item = items.get(output.position());
        AtomicInteger size = new AtomicInteger();
        boolean passes = passesFilters
                && !item.contains(part -> size.incrementAndGet() > LARGEST_INLINED)
                && (Conditions.isFixed(item)
                        || (Conditions.isKeyLike(item)
                                && windows.stream().allMatch(window -> removesWholePartitions(item, window))));
        return passes ? item : new Expr.Output(output.position());
    }

    private static boolean removesWholePartitions(Expr item, Expr.Window window) {
        return item.contains(window.operands().subList(0, window.keys()).stream()
                .filter(Conditions::isKeyLike)
                .toList()::contains);
    }

    /** All that some expressions depend on, starting from what the SELECT always needs. */
    private final class Needs {
        private final BitSet outputs = new BitSet();
        private final List<BitSet> columns =
                Stream.generate(BitSet::new).limit(sources.count()).toList();
        private final List<Expr.Window> windows = new ArrayList<>();
        private final Set<Expr.Nested> subqueries = new LinkedHashSet<>();

        Needs() {
            alwaysNeeded.forEach(this::add);
        }

        void add(BitSet positions) {
            positions.stream().forEach(position -> add(new Expr.Output(position)));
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
