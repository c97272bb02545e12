package dev.scanmeter.table;

import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds one key's partitions, and so their blocks, by the codes of the values that they can hold. */
final class PartitionIndex implements ColumnIndex {
    private final Layout.Partitioning key;
    private final List<Value> values;
    private final Stretches positions;
    private final boolean inOrder;
    private final boolean hasValues;
    private final boolean complete;
    private final RangeIndex ranges;

    /** @param positions of each block's value among the values, which are sorted */
    PartitionIndex(Layout.Partitioning key, List<Value> values, Stretches positions) {
        this.key = key;
        this.values = values;
        this.positions = positions;
        this.inOrder = positions.areInOrder();
        this.hasValues = values.stream().anyMatch(Partitions::hasValue);
        this.complete = Partitions.position(values, Block.UNKNOWN) < 0;
        this.ranges = Partitions.ranges(key, values);
    }

    Layout.Partitioning key() {
        return key;
    }

    Value value(int block) {
        return values.get((int) positions.numberOf(block));
    }

    /** The first later block that has another value. */
    int sameUntil(int block) {
        return positions.start(positions.holding(block) + 1);
    }

    /** Whether no block was written under other keys. */
    boolean isComplete() {
        return complete;
    }

    @Override
    public Optional<Selection> passing(Test test) {
        if (!key.isOn(test.column())) {
            return Optional.empty();
        }
        if (test.transform() instanceof Transform.Arbitrary arbitrary) {
            return key.isPlain() ? tryEach(arbitrary, test) : Optional.empty();
        }
        if (!hasValues) {
            return Optional.of(test.operator() == Operator.IS_NULL ? Codes.NULL : Codes.NOT_NULL);
        }
        if (key.transform() instanceof Transform.Bucket bucket) {
            return Buckets.passing(test, bucket, ranges.scale());
        }
        boolean anyOrder = !key.isPlain() || test.operator() == Operator.IN || test.operator() == Operator.NOT_IN;
        if (!anyOrder && ranges.scale().mayOrderDifferently(test.values())) {
            return Optional.empty();
        }
        boolean asDate =
                test.column().equals(Layout.INGESTION_DATE) && test.transform().equals(Transform.IDENTITY);
        return Codes.passing(
                asDate ? new Test(test.column(), Transform.TO_DATE, test.operator(), test.values()) : test,
                ranges.scale());
    }

    /** Only the values that surely fail are left out. No answer for any partition is no answer at all. */
    private Optional<Selection> tryEach(Transform.Arbitrary transform, Test test) {
        List<Selection> failing = new ArrayList<>();
        boolean answered = false;
        for (int at = 0; at < values.size(); at++) {
            Value value = values.get(at);
            Optional<Value> result = Partitions.isUnassigned(value)
                    ? Optional.empty()
                    : transform.function().apply(value);
            answered |= result.isPresent() && Partitions.hasValue(value);
            if (result.isPresent() && !test.values().contains(result.get())) {
                failing.add(ranges.highest(at));
            }
        }
        return answered ? Optional.of(Selection.union(failing).complement()) : Optional.empty();
    }

    @Override
    public Selection blocks(Selection codes, Selection candidates) {
        Selection partitions = ranges.blocks(codes, Selection.of(0, values.size()));
        if (!inOrder) {
            return positions.where(partitions::contains, candidates);
        }
        Selection.Builder blocks = new Selection.Builder();
        for (int range = 0; range < partitions.ranges(); range++) {
            blocks.add(positions.start((int) partitions.start(range)), positions.start((int) partitions.end(range)));
        }
        return candidates.and(blocks.build());
    }

    /** Whether some partition can hold one of these codes and also another. */
    boolean isSplitBy(Selection codes) {
        Selection holding = ranges.blocks(codes, Selection.of(0, values.size()));
        return ranges.blocks(codes.complement(), holding).ranges() > 0;
    }

    @Override
    public int stretches() {
        return inOrder ? 0 : positions.count();
    }

    @Override
    public long heapBytes() {
        return 64L * values.size() + positions.heapBytes() + ranges.heapBytes();
    }
}
