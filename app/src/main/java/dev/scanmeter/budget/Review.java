package dev.scanmeter.budget;

import dev.scanmeter.ledger.Shelf;
import dev.scanmeter.model.Usage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;

/** What a rule may look at, and where its verdicts go. */
public final class Review {
    /** The scope under which each rule's scopes are also added up. No real scope is empty. */
    static final String ALL_SCOPES = "";

    private final Rule rule;
    private final Shelf<Account, Usage> accounts;
    private final AlertBook alerts;
    private final Instant now;

    Review(Rule rule, Shelf<Account, Usage> accounts, AlertBook alerts, Instant now) {
        this.rule = rule;
        this.accounts = accounts;
        this.alerts = alerts;
        this.now = now;
    }

    Usage usage(String scope, LocalDate firstDay) {
        return accounts.getOrDefault(new Account(firstDay, rule.name(), scope), Usage.ZERO);
    }

    ZonedDateTime now() {
        return now.atZone(alerts.zone());
    }

    /** A subject of this rule's own name and period. */
    Subject subject(AlertKind kind, String scope, LocalDate day, int threshold) {
        return new Subject(
                kind,
                rule.name(),
                scope,
                rule.period().nameAt(day),
                threshold,
                rule.period().around(day),
                rule.scopes().runsOf(scope));
    }

    AlertBook alerts() {
        return alerts;
    }

    /** Raises the alert and tells the rule's receivers, or withdraws it. */
    void judge(Subject subject, Reading reading, boolean reached) {
        if (reached) {
            alerts.raise(subject, reading, rule.receivers(), now);
        } else {
            alerts.withdraw(subject.key(), reading, now);
        }
    }
}
