package dev.scanmeter.table;

import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds partitions, and so their blocks, by the codes of the values that they can hold. */
final class PartitionIndex {
    private final Layout.Partitioning key;
    private final List<Value> values;
    private final int[] ends;
    private final RangeIndex ranges;

    /** The blocks before {@code ends[i]}, and after those of the partition before, have {@code values[i]}. */
    PartitionIndex(Layout.Partitioning key, List<Value> values, int[] ends) {
        this.key = key;
        this.values = values;
        this.ends = ends;
        this.ranges = Partitions.ranges(key, values);
    }

    /** The codes that could pass; empty if the test is not of the partition column, or cannot be answered. */
    Optional<Selection> passing(Test test) {
        if (!key.isOn(test.column())) {
            return Optional.empty();
        }
        if (test.transform() instanceof Transform.Arbitrary arbitrary) {
            return key.isPlain() ? tryEach(arbitrary, test) : Optional.empty();
        }
        if (values.stream().noneMatch(Partitions::hasValue) && test.operator() != Operator.IS_NULL) {
            return Optional.of(Codes.NOT_NULL);
        }
        boolean anyOrder = !key.isPlain() || test.operator() == Operator.IN || test.operator() == Operator.NOT_IN;
        if (!anyOrder && test.values().stream().anyMatch(ranges.scale()::mayOrderDifferently)) {
            return Optional.empty();
        }
        boolean asDate =
                test.column().equals(Layout.INGESTION_DATE) && test.transform().equals(Transform.IDENTITY);
        return Codes.passing(
                asDate ? new Test(test.column(), Transform.TO_DATE, test.operator(), test.values()) : test,
                ranges.scale());
    }

    /** A partition for which the function has no answer is kept. No answer for any is no answer at all. */
    private Optional<Selection> tryEach(Transform.Arbitrary transform, Test test) {
        List<Selection> codes = new ArrayList<>();
        boolean answered = false;
        for (int at = 0; at < values.size(); at++) {
            Value value = values.get(at);
            Optional<Value> result = Partitions.isUnassigned(value)
                    ? Optional.empty()
                    : transform.function().apply(value);
            answered |= result.isPresent() && Partitions.hasValue(value);
            if (result.map(test.values()::contains).orElse(true)) {
                codes.add(ranges.highest(at));
            }
        }
        return answered ? Optional.of(Selection.union(codes)) : Optional.empty();
    }

    /** The blocks of the partitions that can hold any of the codes. */
    Selection blocks(Selection codes) {
        Selection partitions = ranges.overlapping(codes, Selection.of(0, ends.length));
        Selection.Builder blocks = new Selection.Builder();
        for (int range = 0; range < partitions.ranges(); range++) {
            int first = (int) partitions.start(range);
            blocks.add(first == 0 ? 0 : ends[first - 1], ends[(int) partitions.end(range) - 1]);
        }
        return blocks.build();
    }

    long heapBytes() {
        return ranges.heapBytes();
    }
}
