package dev.scanmeter.table;

import java.util.function.IntPredicate;

/** Binary search by position. */
final class Search {
    private Search() {}

    /**
     * The first position whose number is at least the one wanted, or {@code to}. The numbers must not fall. Steps that
     * double lead out from the guess, so a good guess touches little memory, and a bad one costs twice a plain search.
     */
    static int firstNear(long[] numbers, int from, int to, int guess, long wanted) {
        int low = Math.min(guess, to);
        int high = low;
        for (int step = 1; high < to && numbers[high] < wanted; step *= 2) {
            low = high + 1;
            high = Math.min(to, high + step);
        }
        for (int step = 1; low > from && numbers[low - 1] >= wanted; step *= 2) {
            high = low - 1;
            low = Math.max(from, low - step);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (numbers[middle] >= wanted) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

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
