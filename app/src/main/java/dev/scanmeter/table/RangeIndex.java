package dev.scanmeter.table;

import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Value;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The lowest and highest code that one column can have in each block. Blocks fall into runs in which both rise, such as
 * a partition's blocks under their first clustering column, and each run is searched.
 */
final class RangeIndex implements ColumnIndex {
    private final Scale scale;
    private final long[] min;
    private final long[] max;
    private final int[] runEnds;

    /** A block of which nothing is known has the range from {@link Scale#NULL} to {@link Scale#HIGHEST}. */
    RangeIndex(Scale scale, long[] min, long[] max) {
        this.scale = scale;
        this.min = min;
        this.max = max;
        this.runEnds = IntStream.rangeClosed(1, min.length)
                .filter(at -> at == min.length || min[at] < min[at - 1] || max[at] < max[at - 1])
                .toArray();
    }

    Scale scale() {
        return scale;
    }

    Optional<Block.Bounds> bounds(int block) {
        if (min[block] == Scale.NULL) {
            return Optional.empty();
        }
        Value lowest = scale.value(min[block]);
        return Optional.of(new Block.Bounds(lowest, scale.value(max[block])));
    }

    /** The highest code that the block can hold. */
    Selection highest(int block) {
        return Selection.of(max[block], max[block] + 1);
    }

    /** Bounds say nothing of nulls. */
    @Override
    public Optional<Selection> passing(Test test) {
        return !test.usesBounds() || test.operator() == Operator.IS_NULL || scale.mayOrderDifferently(test.values())
                ? Optional.empty()
                : Codes.passing(test, scale);
    }

    @Override
    public int stretches() {
        return runEnds.length;
    }

    @Override
    public Selection blocks(Selection codes, Selection candidates) {
        Selection.Builder found = new Selection.Builder();
        int passedOver = 0;
        for (int range = 0; range < candidates.ranges(); range++) {
            int first = (int) candidates.start(range);
            int end = (int) candidates.end(range);
            int known = Arrays.binarySearch(runEnds, first);
            int run = known >= 0 ? known + 1 : -known - 1;
            for (int from = first; from < end; from = runEnds[run++]) {
                passedOver = searchRun(codes, from, Math.min(end, runEnds[run]), passedOver, found);
            }
        }
        return found.build();
    }

    /** Neighbouring runs are much alike, so this takes and returns how many blocks came before the first match. */
    private int searchRun(Selection codes, int from, int to, int passedOver, Selection.Builder found) {
        if (codes.ranges() == 0) {
            return 0;
        }
        int start = Search.firstNear(max, from, to, from + passedOver, codes.start(0));
        int block = start;
        int range = 0;
        while (block < to && range < codes.ranges()) {
            if (codes.end(range) > min[block]) {
                int first = Search.firstNear(max, block, to, block, codes.start(range));
                block = Search.firstNear(min, first, to, first, codes.end(range));
                found.add(first, block);
                range++;
            } else {
                range = codes.firstReaching(min[block]);
            }
        }
        return start - from;
    }

    @Override
    public long heapBytes() {
        return 2L * Long.BYTES * min.length + (long) Integer.BYTES * runEnds.length + scale.heapBytes();
    }
}
