package dev.scanmeter.ledger;

import java.util.ArrayList;
import java.util.List;

/** A table of longs that grows a page at a time, so that nothing is ever copied. */
final class Rows {
    private static final int ROWS_A_PAGE = 128;

    private final int width;
    private final List<long[]> pages = new ArrayList<>();
    private int size;

    Rows(int width) {
        this.width = width;
    }

    /** Adds a row of zeros, and returns its number. */
    int add() {
        if (size % ROWS_A_PAGE == 0) {
            pages.add(new long[ROWS_A_PAGE * width]);
        }
        return size++;
    }

    long get(int row, int column) {
        return pages.get(row / ROWS_A_PAGE)[row % ROWS_A_PAGE * width + column];
    }

    void set(int row, int column, long value) {
        pages.get(row / ROWS_A_PAGE)[row % ROWS_A_PAGE * width + column] = value;
    }

    int size() {
        return size;
    }

    long heapBytes() {
        return (long) pages.size() * ROWS_A_PAGE * width * Long.BYTES;
    }

    /** Two numbers that are not negative in one column. Each stops at the largest {@code int}. */
    static long pair(long upper, long lower) {
        return Math.min(upper, Integer.MAX_VALUE) << Integer.SIZE | Math.min(lower, Integer.MAX_VALUE);
    }

    static int upper(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    static int lower(long pair) {
        return (int) pair;
    }
}
