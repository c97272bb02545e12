package dev.scanmeter.table;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the blocks that might hold a matching row. It uses every bound it has; an engine's rules limit the tests. */
public final class BlockIndex {
    private static final Selection ANY_CODE = Selection.NONE.complement();

    private final Selection all;
    private final Optional<PartitionIndex> partitions;
    private final Map<String, RangeIndex> bounds;

    BlockIndex(int blocks, Optional<PartitionIndex> partitions, Map<String, RangeIndex> bounds) {
        this.all = Selection.of(0, blocks);
        this.partitions = partitions;
        this.bounds = Map.copyOf(bounds);
    }

    /** The index without its bounds, which skips what a dry run can. */
    public BlockIndex partitionsAlone() {
        return new BlockIndex((int) all.count(), partitions, Map.of());
    }

    public boolean hasBounds(String column) {
        return bounds.containsKey(column);
    }

    /** Whether the test's constants can be held against the partition values or the bounds of its column. */
    public boolean canAnswer(Test test) {
        return inPartitions(test).isPresent() || inBounds(test).isPresent();
    }

    /** A block is left out only if no row of it can match. */
    public Selection mightMatch(Predicate predicate) {
        return new Conjunction(ANY_CODE, Map.of()).add(predicate).narrow(all);
    }

    /** Whether, in each partition, either all rows pass or none does. */
    public boolean splitsNoPartition(Predicate predicate) {
        return partitions
                .flatMap(index -> partitionCodes(predicate)
                        .map(codes -> index.blocks(codes).and(index.blocks(codes.complement()))))
                .filter(split -> split.ranges() == 0)
                .isPresent();
    }

    private Optional<Selection> partitionCodes(Predicate predicate) {
        if (predicate instanceof Test test) {
            return inPartitions(test);
        }
        List<Selection> parts = predicate.terms().stream()
                .flatMap(term -> partitionCodes(term).stream())
                .toList();
        if (predicate instanceof Predicate.Opaque
                || parts.size() < predicate.terms().size()) {
            return Optional.empty();
        }
        return Optional.of(
                predicate instanceof Predicate.Or
                        ? Selection.union(parts)
                        : parts.stream().reduce(ANY_CODE, Selection::and));
    }

    private Optional<Selection> inPartitions(Test test) {
        return partitions.flatMap(index -> index.passing(test));
    }

    /** Bounds say nothing of nulls. */
    private Optional<Selection> inBounds(Test test) {
        return Optional.ofNullable(bounds.get(test.column()))
                .filter(index -> test.usesBounds() && test.operator() != Operator.IS_NULL)
                .filter(index -> test.values().stream().noneMatch(index.scale()::mayOrderDifferently))
                .flatMap(index -> Codes.passing(test, index.scale()));
    }

    /** Tests that must all hold. Those of one column are intersected: a block can meet two ranges and not their overlap. */
    private final class Conjunction {
        private final Map<String, Selection> outer;
        private final Map<String, Selection> codes = new LinkedHashMap<>();
        private final List<Predicate> choices = new ArrayList<>();
        private Selection partitionCodes;
        private boolean testsPartitions;

        /** Takes the codes that the tests around it have left. */
        Conjunction(Selection partitionCodes, Map<String, Selection> outer) {
            this.partitionCodes = partitionCodes;
            this.outer = outer;
        }

        Conjunction add(Predicate predicate) {
            if (predicate instanceof Predicate.And and) {
                and.terms().forEach(this::add);
            } else if (predicate instanceof Test test) {
                inPartitions(test).ifPresent(passing -> {
                    partitionCodes = partitionCodes.and(passing);
                    testsPartitions = true;
                });
                inBounds(test)
                        .ifPresent(passing -> codes.merge(
                                test.column(),
                                passing.and(outer.getOrDefault(test.column(), ANY_CODE)),
                                Selection::and));
            } else if (predicate instanceof Predicate.Or && predicate.canSkip()) {
                choices.add(predicate);
            }
            return this;
        }

        Selection narrow(Selection candidates) {
            Selection left =
                    testsPartitions ? candidates.and(partitions.orElseThrow().blocks(partitionCodes)) : candidates;
            for (Map.Entry<String, RangeIndex> column : bounds.entrySet()) {
                Selection passing = codes.get(column.getKey());
                left = passing == null ? left : column.getValue().overlapping(passing, left);
            }
            Map<String, Selection> known = new HashMap<>(outer);
            known.putAll(codes);
            for (Predicate choice : choices) {
                List<Selection> branches = new ArrayList<>();
                for (Predicate branch : choice.terms()) {
                    branches.add(
                            new Conjunction(partitionCodes, known).add(branch).narrow(left));
                }
                left = Selection.union(branches);
            }
            return left;
        }
    }

    Map<String, Block.Bounds> bounds(int block) {
        Map<String, Block.Bounds> known = new LinkedHashMap<>();
        bounds.forEach((column, index) -> index.bounds(block).ifPresent(found -> known.put(column, found)));
        return known;
    }

    long heapBytes() {
        return partitions.map(PartitionIndex::heapBytes).orElse(0L)
                + bounds.values().stream().mapToLong(RangeIndex::heapBytes).sum();
    }
}
