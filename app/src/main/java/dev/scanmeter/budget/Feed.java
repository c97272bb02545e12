package dev.scanmeter.budget;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * What has been arriving.
 *
 * @param lastAt when the last record came, or the monitor first started
 * @param hour the records of the clock hour of {@code lastAt}
 * @param usual those of earlier hours, fading by about half in a day of activity
 */
public record Feed(Instant lastAt, Counts hour, Counts usual) {
    /** Records, and those among them that gave no price. */
    public record Counts(long records, long unpriced, long rejected) {
        static final Counts ZERO = new Counts(0, 0, 0);

        Counts plus(Counts other) {
            return new Counts(records + other.records, unpriced + other.unpriced, rejected + other.rejected);
        }

        private Counts faded() {
            return new Counts(records - records / 32, unpriced - unpriced / 32, rejected - rejected / 32);
        }
    }

    static Feed startingAt(Instant now) {
        return new Feed(now, Counts.ZERO, Counts.ZERO);
    }

    Feed after(Counts arrived, Instant now) {
        boolean sameHour = now.truncatedTo(ChronoUnit.HOURS).equals(lastAt.truncatedTo(ChronoUnit.HOURS));
        return sameHour
                ? new Feed(now, hour.plus(arrived), usual)
                : new Feed(now, arrived, usual.faded().plus(hour));
    }

    Duration silence(Instant now) {
        return Duration.between(lastAt, now);
    }
}
