package dev.scanmeter.table;

import java.util.function.IntPredicate;

/** Binary search by position. */
final class Search {
    private Search() {}

    /** The first position that passes, or {@code to}. All positions after one that passes must pass too. */
    static int first(int from, int to, IntPredicate passes) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (passes.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
