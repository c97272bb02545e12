package dev.scanmeter.budget;

import dev.scanmeter.ledger.CachedShelf;
import dev.scanmeter.ledger.Shelf;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;

/** Records each alert once, and decides who hears of it. */
public final class AlertBook {
    private final Shelf<String, Alert> alerts;
    private final ZoneId zone;
    private final Duration notifyLate;
    private final Consumer<Alert> out;

    public AlertBook(Shelf<String, Alert> alerts, ZoneId zone, Duration notifyLate, Consumer<Alert> out) {
        this.alerts = new CachedShelf<>(alerts, 100_000);
        this.zone = zone;
        this.notifyLate = notifyLate;
        this.out = out;
    }

    /** The earliest day on which a period can end and still notify. */
    public static LocalDate firstTimelyDay(Instant now, ZoneId zone, Duration notifyLate) {
        return LocalDate.ofInstant(now.minus(notifyLate), zone);
    }

    ZoneId zone() {
        return zone;
    }

    boolean isTimely(LocalDate lastDay, Instant now) {
        return !lastDay.isBefore(firstTimelyDay(now, zone, notifyLate));
    }

    /** Does nothing if the alert stands. One that was withdrawn comes back in silence, unless its limit is new. */
    void raise(Subject subject, Reading reading, List<String> receivers, Instant now) {
        Alert earlier = alerts.get(subject.key());
        if (earlier != null && (!earlier.withdrawn() || isHistory(earlier, reading, now))) {
            return;
        }
        if (earlier == null || hasOtherLimit(earlier, reading)) {
            record(new Alert(
                    subject, reading, now, false, isTimely(subject.days().last(), now) ? receivers : List.of()));
        } else {
            record(new Alert(subject, reading, earlier.raisedAt(), false, List.of()));
        }
    }

    /** Does nothing unless the alert stands. One that is about a run is withdrawn only by that run. */
    void withdraw(String key, Reading reading, Instant now) {
        Alert earlier = alerts.get(key);
        if (earlier != null
                && earlier.reading().detail().equals(reading.detail())
                && !isHistory(earlier, reading, now)) {
            Reading before = earlier.reading();
            withdraw(earlier, before.unit() == reading.unit() ? reading.amount() : before.amount());
        }
    }

    /** Withdraws it with the figure that it was raised for. */
    void end(String key) {
        Alert earlier = alerts.get(key);
        if (earlier != null) {
            withdraw(earlier, earlier.reading().amount());
        }
    }

    /** It keeps its limit, and so its id. */
    private void withdraw(Alert alert, long amount) {
        if (!alert.withdrawn()) {
            Reading before = alert.reading();
            Reading reading = new Reading(before.unit(), amount, before.limit(), before.detail());
            record(new Alert(alert.subject(), reading, alert.raisedAt(), true, List.of()));
        }
    }

    /** A change of limit does not rewrite the alerts of periods long closed. */
    private boolean isHistory(Alert earlier, Reading reading, Instant now) {
        return hasOtherLimit(earlier, reading)
                && !isTimely(earlier.subject().days().last(), now);
    }

    private static boolean hasOtherLimit(Alert earlier, Reading reading) {
        Reading before = earlier.reading();
        return earlier.subject().kind() == AlertKind.BUDGET
                && (before.unit() != reading.unit() || before.limit() != reading.limit());
    }

    private void record(Alert alert) {
        alerts.put(alert.key(), alert);
        out.accept(alert);
    }
}
