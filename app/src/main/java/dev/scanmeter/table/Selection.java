package dev.scanmeter.table;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;

/** A set of whole numbers, held as sorted ranges that do not touch: positions of blocks, or codes of values. */
public final class Selection {
    public static final Selection NONE = new Builder().build();

    /** Each range's start, then the number after its last. */
    private final long[] edges;

    private Selection(long[] edges) {
        this.edges = edges;
    }

    /** From {@code start} up to, and without, {@code end}. */
    static Selection of(long start, long end) {
        return start < end ? new Selection(new long[] {start, end}) : NONE;
    }

    /** Merges by halves, so that a long list costs n log n. */
    static Selection union(List<Selection> parts) {
        if (parts.size() <= 1) {
            return parts.isEmpty() ? NONE : parts.get(0);
        }
        int half = parts.size() / 2;
        return union(parts.subList(0, half)).or(union(parts.subList(half, parts.size())));
    }

    public int ranges() {
        return edges.length / 2;
    }

    public long start(int range) {
        return edges[2 * range];
    }

    /** The number after the range's last. */
    public long end(int range) {
        return edges[2 * range + 1];
    }

    public long count() {
        long count = 0;
        for (int range = 0; range < ranges(); range++) {
            count += end(range) - start(range);
        }
        return count;
    }

    public Selection or(Selection other) {
        if (ranges() == 0) {
            return other;
        }
        Builder union = new Builder();
        int mine = 0;
        int theirs = 0;
        while (mine < ranges() || theirs < other.ranges()) {
            if (theirs == other.ranges() || (mine < ranges() && start(mine) <= other.start(theirs))) {
                union.add(start(mine), end(mine));
                mine++;
            } else {
                union.add(other.start(theirs), other.end(theirs));
                theirs++;
            }
        }
        return union.build();
    }

    Selection and(Selection other) {
        Builder both = new Builder();
        int mine = 0;
        int theirs = 0;
        while (mine < ranges() && theirs < other.ranges()) {
            both.add(Math.max(start(mine), other.start(theirs)), Math.min(end(mine), other.end(theirs)));
            if (end(mine) < other.end(theirs)) {
                mine++;
            } else {
                theirs++;
            }
        }
        return both.build();
    }

    /** Every other number below the largest {@code long}. */
    Selection complement() {
        Builder gaps = new Builder();
        long from = Long.MIN_VALUE;
        for (int range = 0; range < ranges(); range++) {
            gaps.add(from, start(range));
            from = end(range);
        }
        return gaps.add(from, Long.MAX_VALUE).build();
    }

    boolean contains(long number) {
        int range = firstReaching(number);
        return range < ranges() && start(range) <= number;
    }

    /** The first range that holds the number or a larger one; {@link #ranges} if there is none. */
    int firstReaching(long number) {
        // An edge that is not past the number is either a start, or the end of a range that lies before it.
        int found = Arrays.binarySearch(edges, number);
        return (found >= 0 ? found + 1 : -found - 1) / 2;
    }

    /** Takes ranges in the order of their starts. */
    static final class Builder {
        private final LongArrayList edges = new LongArrayList(2);

        Builder add(long start, long end) {
            int last = edges.size() - 1;
            if (start >= end) {
                return this;
            }
            if (last > 0 && start <= edges.getLong(last)) {
                edges.set(last, Math.max(end, edges.getLong(last)));
            } else {
                edges.add(start);
                edges.add(end);
            }
            return this;
        }

        Selection build() {
            return new Selection(edges.toLongArray());
        }
    }
}
