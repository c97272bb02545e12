package dev.scanmeter.sql;

/** Counts the levels of a recursive walk, and refuses the SQL before the stack runs out. */
final class Depth {
    private static final int LIMIT = 1000;

    private int level;

    void enter() {
        if (++level > LIMIT) {
            throw NotUnderstood.tooDeep();
        }
    }

    void leave() {
        level--;
    }
}
