package dev.scanmeter.serve.metrics;

import dev.scanmeter.budget.Alert;
import dev.scanmeter.budget.AlertBook;
import dev.scanmeter.budget.Subject;
import dev.scanmeter.report.Spending;
import dev.scanmeter.serve.metrics.Samples.Gauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The alerts that are current, for dashboards and for Prometheus to pass on those that no receiver was sent. */
final class AlertSamples {
    private static final int ALERTS = 200;
    /** How long an alert shows if its period was already over when a late log raised it. */
    private static final Duration LATE_ONE_SHOWS = Duration.ofHours(1);

    private static final Gauge FIRING =
            new Gauge("alert_firing", "1 for each current alert, at its scope's highest threshold");

    private AlertSamples() {}

    static void collect(Duration notifyLate, Spending spending, ZonedDateTime now, Samples out) {
        LocalDate earliest = AlertBook.firstTimelyDay(now.toInstant().minus(LATE_ONE_SHOWS), now.getZone(), notifyLate);
        List<Firing> firing = spending.alertsReaching(earliest).stream()
                .collect(Collectors.groupingBy(alert -> {
                    Subject subject = alert.subject();
                    return List.of(subject.kind().label(), subject.rule(), subject.scope(), subject.period());
                }))
                .values()
                .stream()
                .flatMap(thresholds -> Firing.among(thresholds).stream())
                .filter(candidate -> isCurrent(candidate.alert(), now, notifyLate))
                // Oldest first, so that a series which Prometheus has seen is not pushed out by a newer one.
                .sorted(Comparator.comparing((Firing one) -> one.alert().raisedAt())
                        .thenComparing(one -> one.alert().key()))
                .toList();
        for (int rank = 0; rank < firing.size(); rank++) {
            out.add(
                    FIRING,
                    rank < ALERTS ? firing.get(rank).labels() : firing.get(rank).labelsAsOther(),
                    1);
        }
    }

    private static boolean isCurrent(Alert alert, ZonedDateTime now, Duration notifyLate) {
        LocalDate last = alert.subject().days().last();
        boolean raisedLate = last.isBefore(LocalDate.ofInstant(alert.raisedAt(), now.getZone()))
                && !last.isBefore(AlertBook.firstTimelyDay(alert.raisedAt(), now.getZone(), notifyLate));
        return alert.subject().kind().isEpisode()
                || !last.isBefore(now.toLocalDate())
                || (raisedLate && alert.raisedAt().plus(LATE_ONE_SHOWS).isAfter(now.toInstant()));
    }

    /** @param routed whether receivers have heard of any of the scope's thresholds */
    private record Firing(Alert alert, boolean routed) {
        static Optional<Firing> among(List<Alert> thresholds) {
            boolean routed =
                    thresholds.stream().anyMatch(alert -> !alert.receivers().isEmpty());
            return thresholds.stream()
                    .filter(alert -> !alert.withdrawn())
                    .max(Comparator.comparingInt(alert -> alert.subject().threshold()))
                    .map(highest -> new Firing(highest, routed));
        }

        Tags labels() {
            Subject subject = alert.subject();
            return Tags.of(
                    "rule", subject.rule(),
                    "kind", subject.kind().label(),
                    "scope", subject.scope(),
                    "period", subject.period(),
                    "threshold", Integer.toString(subject.threshold()),
                    "routed", Boolean.toString(routed));
        }

        Tags labelsAsOther() {
            return labels().and(
                            "rule", Samples.OTHER, "scope", Samples.OTHER, "period", Samples.OTHER, "threshold", "100");
        }
    }
}
