package dev.scanmeter.stream;

import dev.scanmeter.budget.Alert;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The alerts that one receiver is still owed, in order, and when to try next. */
final class Outbox {
    /** Kafka forgets an idle group's offsets after this long, so an older alert may have been delivered already. */
    private static final Duration MAX_AGE = Duration.ofDays(7);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final int CAPACITY = 10_000;

    /** An alert, and the offset of the record that it came in. */
    record Entry(long offset, Alert alert) {}

    private final Recipient recipient;
    private final InstantSource clock;
    private final Map<String, Entry> waiting = new LinkedHashMap<>();
    /** Ids withdrawn before they could be sent. They are still owed if they are reinstated. */
    private final Set<String> spared = new HashSet<>();

    private Duration pause = FIRST_PAUSE;
    private Instant nextTry = Instant.MIN;

    Outbox(Recipient recipient, InstantSource clock) {
        this.recipient = recipient;
        this.clock = clock;
    }

    /** Takes a record from before the committed offset. */
    void recall(Alert alert) {
        if (alert.withdrawn() || isAddressed(alert)) {
            recipient.note(alert);
        }
    }

    /** Takes a record that is new to the receiver. */
    synchronized void add(long offset, Alert alert) {
        if (alert.withdrawn()) {
            if (waiting.remove(alert.id()) != null) {
                spared.add(alert.id());
            }
            recipient.note(alert);
        } else if (spared.remove(alert.id()) || (isAddressed(alert) && !isTooOld(alert))) {
            waiting.putIfAbsent(alert.id(), new Entry(offset, alert));
        }
    }

    synchronized Optional<Entry> oldest() {
        return waiting.values().stream().findFirst();
    }

    synchronized boolean isFull() {
        return waiting.size() >= CAPACITY;
    }

    boolean isDue() {
        return oldest().isPresent() && !clock.instant().isBefore(nextTry);
    }

    /** Tries the oldest alert, if it is time to. */
    void tryNext() {
        if (!isDue()) {
            return;
        }
        Alert alert = oldest().orElseThrow().alert();
        if (isTooOld(alert)) {
            recipient.giveUp(alert);
            finish(alert);
        } else {
            recipient.deliver(alert).ifPresentOrElse(this::backOff, () -> finish(alert));
        }
    }

    synchronized void clear() {
        waiting.clear();
        spared.clear();
        recipient.forget();
    }

    private synchronized void finish(Alert alert) {
        waiting.remove(alert.id());
        pause = FIRST_PAUSE;
    }

    private void backOff(Duration atLeast) {
        nextTry = clock.instant().plus(atLeast.compareTo(pause) > 0 ? atLeast : pause);
        Duration doubled = pause.multipliedBy(2);
        pause = doubled.compareTo(LONGEST_PAUSE) < 0 ? doubled : LONGEST_PAUSE;
    }

    private boolean isAddressed(Alert alert) {
        return alert.receivers().stream().anyMatch(recipient.name()::equalsIgnoreCase);
    }

    private boolean isTooOld(Alert alert) {
        return alert.raisedAt().plus(MAX_AGE).isBefore(clock.instant());
    }
}
