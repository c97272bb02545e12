package dev.scanmeter.stream;

import dev.scanmeter.budget.Alert;
import java.time.Duration;
import java.util.Optional;

/** One receiver, as its {@link AlertFeed} sees it. All calls come from one thread. */
public interface Recipient {
    String name();

    /** How far back it needs {@link #note} to go when this instance takes it over. */
    Duration memory();

    /** Tries once. Empty if the alert is dealt with; otherwise the least time to wait before trying again. */
    Optional<Duration> deliver(Alert alert);

    /** The alert has waited too long, and will not be tried again. */
    void giveUp(Alert alert);

    /** Tells of an alert that was delivered before this instance took over, or of any withdrawal. */
    void note(Alert alert);

    /** Called often, while this instance has the receiver and has read all that is committed. */
    void keepUp();

    /** Another instance may have the receiver now. */
    void forget();
}
