package dev.scanmeter.sql;

/** Counts the levels of a recursive walk, and refuses the SQL before a {@link Stack} runs out. */
final class Depth {
    static final int LIMIT = 2000;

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
