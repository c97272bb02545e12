package dev.scanmeter.budget;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * When to say that the monitor may be missing spend. A check with no limit is off.
 *
 * @param unpricedRise percentage points above the usual share of records
 * @param rejectedRise likewise
 */
public record Blindness(
        Optional<Duration> silentFor,
        Optional<Duration> lagOver,
        Optional<Duration> staleAfter,
        Optional<Integer> unpricedRise,
        Optional<Integer> rejectedRise,
        List<String> receivers) {
    /** The name that its alerts bear, in place of a budget's. */
    public static final String RULE = "blind";

    public Blindness {
        receivers = List.copyOf(receivers);
    }
}
