package dev.scanmeter.serve.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.budget.Alert;
import dev.scanmeter.config.ReceiverSettings;
import dev.scanmeter.serve.Totals;
import dev.scanmeter.serve.notify.Answer.Outcome;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells one receiver of alerts, and logs and counts how that goes. Not thread-safe. */
public class Notifier {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);

    private final ReceiverSettings settings;
    private final Notices notices;
    private final ActiveAlerts active;
    private final Map<Outcome, Counter> counters = new EnumMap<>(Outcome.class);
    /** Kept, so that a retry says the same. */
    private @Nullable Notice inHand;

    private String trouble = "";

    /** @param page the address of the monitor's page, as the people notified reach it */
    public Notifier(ReceiverSettings settings, Totals totals, String page, ZoneId zone, MeterRegistry registry) {
        this.settings = settings;
        notices = new Notices(totals, page, zone);
        active = new ActiveAlerts(zone, notices::of);
        for (Outcome outcome : Outcome.values()) {
            counters.put(
                    outcome,
                    Counter.builder("scanmeter.notifications")
                            .description("Messages sent, tries that failed, and messages dropped, by this instance.")
                            .tags("receiver", settings.name(), "outcome", outcome.label())
                            .register(registry));
        }
    }

    public String name() {
        return settings.name();
    }

    /** How long an alert that was delivered can still matter. */
    public Duration memory() {
        return holdsAlerts() ? ActiveAlerts.LONGEST : Duration.ZERO;
    }

    /** Tries once. Empty if the alert is dealt with; otherwise the least time to wait before trying again. */
    public Optional<Duration> deliver(Alert alert) {
        if (inHand == null || !inHand.alert().equals(alert)) {
            inHand = notices.of(alert);
        }
        Instant now = Instant.now();
        Answer answer = new Receiver(settings).send(inHand, active.endOf(alert, now));
        if (answer.outcome() == Outcome.DROPPED) {
            drop(alert, answer.text());
            return Optional.empty();
        }
        count(answer.outcome());
        if (!isWell(answer)) {
            return Optional.of(answer.retryAfter());
        }
        if (holdsAlerts()) {
            active.add(alert, now);
        }
        return Optional.empty();
    }

    public void giveUp(Alert alert) {
        drop(alert, "it has waited too long");
    }

    /** Takes an alert that was delivered earlier, or a withdrawal. */
    public void note(Alert alert) {
        if (alert.withdrawn()) {
            active.resolve(alert, Instant.now());
        } else if (holdsAlerts()) {
            active.add(alert, alert.raisedAt());
        }
    }

    public void keepUp() {
        active.repeat(Instant.now(), this::postAgain);
    }

    public void forget() {
        active.clear();
    }

    private boolean holdsAlerts() {
        return settings.kind() == ReceiverSettings.Kind.ALERTMANAGER;
    }

    private boolean postAgain(JsonNode batch) {
        Answer answer = new Endpoint(settings).post(batch, Map.of());
        if (answer.outcome() != Outcome.SENT) {
            count(Outcome.FAILED);
        }
        return isWell(answer);
    }

    /** Logs only a change, so that a long outage is one line. */
    private boolean isWell(Answer answer) {
        String before = trouble;
        trouble = answer.outcome() == Outcome.SENT ? "" : answer.text();
        if (!trouble.equals(before)) {
            if (trouble.isEmpty()) {
                LOG.info("The receiver {} takes alerts again", name());
            } else {
                LOG.warn("The receiver {} did not take an alert, and will be tried again ({})", name(), trouble);
            }
        }
        return trouble.isEmpty();
    }

    private void drop(Alert alert, String reason) {
        count(Outcome.DROPPED);
        LOG.error("The alert {} is dropped for the receiver {} ({})", alert.id(), name(), reason);
    }

    private void count(Outcome outcome) {
        Objects.requireNonNull(counters.get(outcome)).increment();
    }
}
