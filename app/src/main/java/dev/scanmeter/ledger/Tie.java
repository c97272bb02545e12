package dev.scanmeter.ledger;

import static java.util.Comparator.comparing;

import java.util.Comparator;

/**
 * What makes a run's figures depend on other runs.
 *
 * @param group the script's id, or the cluster's name
 * @param startedAt with {@code endedAt}, the epoch milliseconds in which it used the cluster
 * @param nanosAnHour the cluster's price, in billionths of a dollar
 */
public record Tie(Kind kind, String group, long startedAt, long endedAt, long nanosAnHour) {
    public static final Tie NONE = new Tie(Kind.NONE, "", 0, 0, 0);
    static final Comparator<Tie> ORDER = comparing(Tie::kind)
            .thenComparing(Tie::group)
            .thenComparingLong(Tie::nanosAnHour)
            .thenComparingLong(Tie::endedAt)
            .thenComparingLong(Tie::startedAt);

    /** Of two copies of a run, the one whose kind comes later decides. */
    public enum Kind {
        NONE,
        /** A statement of a script, whose dashboard it takes if it names none. */
        STATEMENT,
        /** A run that shares its cluster's time. */
        CLUSTER,
        /** The script itself, which is no run. */
        SCRIPT
    }

    public static Tie statementOf(String script) {
        return new Tie(Kind.STATEMENT, script, 0, 0, 0);
    }

    public static Tie script(String script) {
        return new Tie(Kind.SCRIPT, script, 0, 0, 0);
    }

    boolean isNone() {
        return kind == Kind.NONE;
    }
}
