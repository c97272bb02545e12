package dev.scanmeter.ledger;

import dev.scanmeter.model.Profile;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;

/**
 * A run with its owner and its price.
 *
 * @param finishedAt epoch milliseconds
 * @param day the day on which it finished, in the configured zone
 */
public record CostedRun(String id, long finishedAt, LocalDate day, Profile profile, Usage usage, Tie tie) {
    static final long MILLIS_A_DAY = 86_400_000;

    /** A run that depends on no other. */
    public CostedRun(String id, long finishedAt, LocalDate day, Profile profile, Usage usage) {
        this(id, finishedAt, day, profile, usage, Tie.NONE);
    }

    /** Part of the run's identity. It is in UTC, so that a change of zone cannot make a repeat look new. */
    public LocalDate utcDay() {
        return LocalDate.ofEpochDay(Math.floorDiv(finishedAt, MILLIS_A_DAY));
    }

    public Cell cell() {
        return new Cell(day, profile);
    }

    public RunHash hash() {
        return RunHash.of(profile.warehouse(), id);
    }

    public boolean isSameRun(CostedRun other) {
        return id.equals(other.id)
                && profile.warehouse().equals(other.profile.warehouse())
                && utcDay().equals(other.utcDay());
    }
}
