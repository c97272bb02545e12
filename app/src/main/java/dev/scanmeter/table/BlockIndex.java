package dev.scanmeter.table;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the blocks that might hold a matching row. It uses all that it knows; an engine's rules limit the tests. */
public final class BlockIndex {
    private static final Selection ANY_CODE = Selection.NONE.complement();

    private final Selection all;
    private final List<PartitionIndex> keys;
    private final Map<String, RangeIndex> bounds;
    private final Map<String, NullIndex> nulls;

    BlockIndex(int blocks, List<PartitionIndex> keys, Map<String, RangeIndex> bounds, Map<String, NullIndex> nulls) {
        this.all = Selection.of(0, blocks);
        this.keys = keys;
        this.bounds = Map.copyOf(bounds);
        this.nulls = Map.copyOf(nulls);
    }

    public Selection all() {
        return all;
    }

    /** The index without its bounds and null counts, which skips what a dry run can. */
    public BlockIndex partitionsAlone() {
        return new BlockIndex((int) all.count(), keys, Map.of(), Map.of());
    }

    /** Whether some block has bounds or a null count for the column. */
    public boolean hasStatistics(String column) {
        return bounds.containsKey(column) || nulls.containsKey(column);
    }

    /** Whether every block's partition gives the column's very value, so that a filter need not read it. */
    public boolean holdsValuesOf(String column) {
        return plainKey(column).filter(PartitionIndex::isComplete).isPresent();
    }

    /** Whether the test can be held against what is known. Null counts answer for a value only if nothing else could. */
    public boolean canAnswer(Test test) {
        List<ColumnIndex> indexes = indexesOf(test.column());
        boolean nullsCount = test.isNullTest() || indexes.size() == 1;
        for (ColumnIndex index : indexes) {
            if ((nullsCount || !(index instanceof NullIndex))
                    && index.passing(test).isPresent()) {
                return true;
            }
        }
        return false;
    }

    /** A block is left out only if no row of it can match. */
    public Selection mightMatch(Predicate predicate) {
        return new Conjunction(Map.of()).add(predicate).narrow(all);
    }

    /** Whether, in each period or range of some key, either all rows pass or none does. */
    public boolean splitsNoPartition(Predicate predicate) {
        return keys.stream()
                .filter(index -> index.key().transform() instanceof Transform.Truncate
                        || index.key().transform() instanceof Transform.Steps)
                .anyMatch(index -> codes(predicate, index)
                        .filter(codes -> !index.isSplitBy(codes))
                        .isPresent());
    }

    private static Optional<Selection> codes(Predicate predicate, PartitionIndex index) {
        if (predicate instanceof Test test) {
            return index.passing(test);
        }
        List<Selection> parts = predicate.terms().stream()
                .flatMap(term -> codes(term, index).stream())
                .toList();
        if (predicate instanceof Predicate.Opaque
                || predicate instanceof Predicate.Joint
                || parts.size() < predicate.terms().size()) {
            return Optional.empty();
        }
        return Optional.of(
                predicate instanceof Predicate.Or
                        ? Selection.union(parts)
                        : parts.stream().reduce(ANY_CODE, Selection::and));
    }

    /** Keeps the blocks whose values are not all known, and those for which the condition has no answer. */
    private Selection tryEach(Predicate.Joint joint, Selection candidates) {
        List<PartitionIndex> indexes = joint.columns().stream()
                .map(column -> plainKey(column).orElseThrow())
                .toList();
        Selection.Builder kept = new Selection.Builder();
        for (int range = 0; range < candidates.ranges(); range++) {
            long end = candidates.end(range);
            long next = candidates.start(range);
            while (next < end) {
                int block = (int) next;
                List<Value> row =
                        indexes.stream().map(index -> index.value(block)).toList();
                next = indexes.stream()
                        .mapToLong(index -> index.sameUntil(block))
                        .reduce(end, Math::min);
                if (row.stream().anyMatch(Partitions::isUnassigned)
                        || joint.holds().apply(row).orElse(true)) {
                    kept.add(block, next);
                }
            }
        }
        return kept.build();
    }

    private Optional<PartitionIndex> plainKey(String column) {
        for (PartitionIndex index : keys) {
            if (index.key().isOn(column) && index.key().isPlain()) {
                return Optional.of(index);
            }
        }
        return Optional.empty();
    }

    private List<ColumnIndex> indexesOf(String column) {
        List<ColumnIndex> found = new ArrayList<>(2);
        for (PartitionIndex index : keys) {
            if (index.key().isOn(column)) {
                found.add(index);
            }
        }
        Optional.ofNullable(bounds.get(column)).ifPresent(found::add);
        Optional.ofNullable(nulls.get(column)).ifPresent(found::add);
        return found;
    }

    /** Tests that must all hold. Those of one column are intersected: a block can meet two ranges and not their overlap. */
    private final class Conjunction {
        private final Map<ColumnIndex, Selection> outer;
        private final Map<ColumnIndex, Selection> codes = new LinkedHashMap<>();
        private final List<Predicate.Joint> joints = new ArrayList<>();
        private final List<Predicate> choices = new ArrayList<>();

        /** Takes the codes that the tests around it have left. */
        Conjunction(Map<ColumnIndex, Selection> outer) {
            this.outer = outer;
        }

        Conjunction add(Predicate predicate) {
            if (predicate instanceof Predicate.And and) {
                and.terms().forEach(this::add);
            } else if (predicate instanceof Test test) {
                for (ColumnIndex index : indexesOf(test.column())) {
                    Optional<Selection> passing = index.passing(test);
                    if (passing.isPresent()) {
                        Selection before = codes.getOrDefault(index, outer.get(index));
                        codes.put(index, before == null ? passing.get() : before.and(passing.get()));
                    }
                }
            } else if (predicate instanceof Predicate.Joint joint) {
                joints.add(joint);
            } else if (predicate instanceof Predicate.Or && predicate.canSkip()) {
                choices.add(predicate);
            }
            return this;
        }

        Selection narrow(Selection candidates) {
            List<Map.Entry<ColumnIndex, Selection>> steps = new ArrayList<>(codes.entrySet());
            steps.sort(Comparator.comparingInt(step -> step.getKey().stretches()));
            Selection left = candidates;
            for (Map.Entry<ColumnIndex, Selection> step : steps) {
                left = step.getKey().blocks(step.getValue(), left);
            }
            for (Predicate.Joint joint : joints) {
                left = tryEach(joint, left);
            }
            return choices.isEmpty() ? left : choose(left);
        }

        private Selection choose(Selection candidates) {
            Map<ColumnIndex, Selection> known = new HashMap<>(outer);
            known.putAll(codes);
            Selection left = candidates;
            for (Predicate choice : choices) {
                List<Selection> branches = new ArrayList<>();
                for (Predicate branch : choice.terms()) {
                    branches.add(new Conjunction(known).add(branch).narrow(left));
                }
                left = Selection.union(branches);
            }
            return left;
        }
    }

    /** The first later block that has another value of the first key, or else the number of blocks. */
    int endOfPartition(int block) {
        return keys.isEmpty() ? (int) all.count() : keys.get(0).sameUntil(block);
    }

    /** Empty if the block has none for the column. */
    public Optional<Block.Bounds> bounds(String column, int block) {
        return Optional.ofNullable(bounds.get(column)).flatMap(index -> index.bounds(block));
    }

    /** The block's value for each key. */
    List<Value> partition(int block) {
        return keys.stream().map(index -> index.value(block)).toList();
    }

    Map<String, Block.Bounds> bounds(int block) {
        Map<String, Block.Bounds> known = new HashMap<>();
        bounds.forEach((column, index) -> index.bounds(block).ifPresent(found -> known.put(column, found)));
        return known;
    }

    Map<String, Long> nulls(int block, long rows) {
        Map<String, Long> known = new HashMap<>();
        nulls.forEach((column, index) -> index.nulls(block, rows).ifPresent(found -> known.put(column, found)));
        return known;
    }

    long heapBytes() {
        return Stream.<Collection<? extends ColumnIndex>>of(keys, bounds.values(), nulls.values())
                .flatMap(Collection::stream)
                .mapToLong(ColumnIndex::heapBytes)
                .sum();
    }
}
