package dev.scanmeter.ledger;

/** Counts of the records that added no run. */
public record Tally(long duplicates, long ignored, long rejected) {
    public static final Tally ZERO = new Tally(0, 0, 0);
    public static final Tally DUPLICATE = new Tally(1, 0, 0);
    public static final Tally IGNORED = new Tally(0, 1, 0);
    public static final Tally REJECTED = new Tally(0, 0, 1);

    public boolean isZero() {
        return duplicates == 0 && ignored == 0 && rejected == 0;
    }

    public Tally plus(Tally other) {
        return new Tally(duplicates + other.duplicates, ignored + other.ignored, rejected + other.rejected);
    }
}
