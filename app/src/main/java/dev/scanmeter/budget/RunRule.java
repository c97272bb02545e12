package dev.scanmeter.budget;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.model.Days;
import java.time.Instant;
import java.util.List;

/** Alerts on one run that reaches a limit: the first of each scope and day, so that a refreshing tile is no flood. */
public record RunRule(String name, Scopes scopes, Limit limit, List<String> receivers) {
    public RunRule {
        receivers = List.copyOf(receivers);
    }

    boolean isReachedBy(CostedRun run) {
        return limit.unit().amountOf(run.usage()) >= limit.amount();
    }

    void review(CostedRun run, AlertBook alerts, Instant now) {
        scopes.scopeOf(run.profile()).ifPresent(scope -> {
            Subject subject = new Subject(
                    AlertKind.RUN,
                    name,
                    scope,
                    run.day().toString(),
                    Subject.WHOLE,
                    Days.of(run.day()),
                    scopes.runsOf(scope));
            Reading reading = limit.reading(limit.unit().amountOf(run.usage()), run.id());
            if (isReachedBy(run)) {
                alerts.raise(subject, reading, receivers, now);
            } else {
                alerts.withdraw(subject.key(), reading, now);
            }
        });
    }
}
