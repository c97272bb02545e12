package dev.scanmeter.table;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the blocks that might hold a matching row. It uses every bound it has; an engine's rules limit the tests. */
public final class BlockIndex {
    private final Layout layout;
    private final Selection all;
    private final Optional<RangeIndex> partitions;
    private final Map<String, RangeIndex> bounds;

    BlockIndex(Layout layout, int blocks, Optional<RangeIndex> partitions, Map<String, RangeIndex> bounds) {
        this.layout = layout;
        this.all = Selection.of(0, blocks);
        this.partitions = partitions;
        this.bounds = Map.copyOf(bounds);
    }

    /** The index without its bounds, which skips what a dry run can. */
    public BlockIndex partitionsAlone() {
        return new BlockIndex(layout, (int) all.count(), partitions, Map.of());
    }

    public boolean hasBounds(String column) {
        return bounds.containsKey(column);
    }

    /** Whether the test's constants can be held against the partition values or the bounds of its column. */
    public boolean canAnswer(Test test) {
        return !probes(test).isEmpty();
    }

    /** A block is left out only if no row of it can match. */
    public Selection mightMatch(Predicate predicate) {
        return narrow(all, predicate);
    }

    private Selection narrow(Selection candidates, Predicate predicate) {
        if (predicate instanceof Predicate.Or or) {
            return Selection.union(
                    or.terms().stream().map(term -> narrow(candidates, term)).toList());
        }
        // Tests of one column are intersected first: a block can meet each of two ranges and not their overlap.
        Map<RangeIndex, Selection> codes = new LinkedHashMap<>();
        List<Predicate> alternatives = new ArrayList<>();
        gather(predicate, codes, alternatives);
        Selection left = candidates;
        RangeIndex cheapest = partitions.orElse(null);
        if (cheapest != null && codes.containsKey(cheapest)) {
            left = cheapest.overlapping(codes.remove(cheapest), left);
        }
        for (Map.Entry<RangeIndex, Selection> probe : codes.entrySet()) {
            left = probe.getKey().overlapping(probe.getValue(), left);
        }
        for (Predicate alternative : alternatives) {
            left = narrow(left, alternative);
        }
        return left;
    }

    private void gather(Predicate predicate, Map<RangeIndex, Selection> codes, List<Predicate> alternatives) {
        if (predicate instanceof Predicate.And and) {
            and.terms().forEach(term -> gather(term, codes, alternatives));
        } else if (predicate instanceof Test test) {
            probes(test).forEach((index, passing) -> codes.merge(index, passing, Selection::and));
        } else if (predicate instanceof Predicate.Or) {
            alternatives.add(predicate);
        }
    }

    private Map<RangeIndex, Selection> probes(Test test) {
        Map<RangeIndex, Selection> probes = new LinkedHashMap<>();
        Optional<Layout.Partitioning> key = layout.partitioning().filter(each -> each.isOn(test.column()));
        if (key.isPresent()) {
            boolean anyOrder =
                    !key.get().isPlain() || test.operator() == Operator.IN || test.operator() == Operator.NOT_IN;
            partitions
                    .filter(index -> anyOrder || hasSureOrder(test, index))
                    .ifPresent(index -> probe(index, test, probes));
        }
        RangeIndex index = bounds.get(test.column());
        // Bounds say nothing of nulls.
        if (index != null && test.operator() != Operator.IS_NULL && hasSureOrder(test, index)) {
            probe(index, test, probes);
        }
        return probes;
    }

    private static boolean hasSureOrder(Test test, RangeIndex index) {
        return test.values().stream().noneMatch(index.scale()::mayOrderDifferently);
    }

    private static void probe(RangeIndex index, Test test, Map<RangeIndex, Selection> probes) {
        Codes.passing(test, index.scale()).ifPresent(codes -> probes.put(index, codes));
    }

    Map<String, Block.Bounds> bounds(int block) {
        Map<String, Block.Bounds> known = new LinkedHashMap<>();
        bounds.forEach((column, index) -> index.bounds(block).ifPresent(found -> known.put(column, found)));
        return known;
    }

    long heapBytes() {
        return partitions.map(RangeIndex::heapBytes).orElse(0L)
                + bounds.values().stream().mapToLong(RangeIndex::heapBytes).sum();
    }
}
