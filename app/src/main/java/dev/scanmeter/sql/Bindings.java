package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/** One run's literals and time. It notes what is asked of the clock, and so for how long the answers hold. */
public final class Bindings {
    /** Far more than any real query takes, and about a second's work. */
    private static final int MAX_STEPS = 5_000_000;

    private final List<Value> literals;
    private final Instant now;
    private Validity validity = Validity.ALWAYS;
    private int stepsLeft = MAX_STEPS;

    /** From one instant up to, and without, another. */
    public record Validity(Instant from, Instant until) {
        public static final Validity ALWAYS = new Validity(Instant.MIN, Instant.MAX);

        public boolean covers(Instant time) {
            return !time.isBefore(from) && time.isBefore(until);
        }
    }

    public Bindings(List<Value> literals, Instant now) {
        this.literals = literals;
        this.now = now;
    }

    /** The times at which all that has been bound so far would have come out the same. */
    public Validity validity() {
        return validity;
    }

    /** The same literals and time, for a question whose validity the caller has noted itself. */
    Bindings unwatched() {
        return new Bindings(literals, now);
    }

    /** Whether there is work left to spend on this run's expressions. Past it they have no answer, and skip nothing. */
    boolean spend(int steps) {
        stepsLeft = Math.max(-1, stepsLeft - steps);
        return stepsLeft >= 0;
    }

    Value literal(int slot) {
        return literals.get(slot);
    }

    Instant now() {
        narrow(now, now.plusNanos(1));
        return now;
    }

    LocalDate today(ZoneId zone) {
        LocalDate today = LocalDate.ofInstant(now, zone);
        narrow(
                today.atStartOfDay(zone).toInstant(),
                today.plusDays(1).atStartOfDay(zone).toInstant());
        return today;
    }

    private void narrow(Instant from, Instant until) {
        validity = new Validity(
                from.isAfter(validity.from()) ? from : validity.from(),
                until.isBefore(validity.until()) ? until : validity.until());
    }
}
