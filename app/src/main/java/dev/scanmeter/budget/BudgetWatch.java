package dev.scanmeter.budget;

import dev.scanmeter.ledger.Cell;
import dev.scanmeter.ledger.Changes;
import dev.scanmeter.ledger.Ledger;
import dev.scanmeter.ledger.Shelf;
import dev.scanmeter.model.Usage;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Keeps each rule's accounts, and has the rule review those that change. */
public final class BudgetWatch {
    private static final int ACCOUNTS_HELD = 100_000;

    /**
     * Where the watch keeps its figures.
     *
     * @param definitions each rule as it stood when its accounts were added up
     */
    public record Storage(Shelf<Account, Usage> accounts, Shelf<String, String> definitions) {}

    private final List<Rule> rules;
    private final List<RunRule> runRules;
    private final Shelf<Account, Usage> accounts;
    private final Shelf<String, String> definitions;
    private final AlertBook alerts;

    public BudgetWatch(AlertRules rules, Storage storage, AlertBook alerts) {
        this.rules = rules.withAccounts();
        this.runRules = rules.runs();
        this.accounts = new CachedShelf<>(storage.accounts());
        this.definitions = storage.definitions();
        this.alerts = alerts;
    }

    /** Brings new and changed rules up to date with the spend so far. Call it before the first check. */
    public void catchUp(Ledger ledger, Instant now) {
        definitions.forEach((name, definition) -> {
            if (rules.stream().noneMatch(rule -> rule.toString().equals(definition))) {
                forget(name);
            }
        });
        for (Rule rule : rules) {
            if (definitions.get(rule.name()) == null) {
                addUp(rule, ledger, now);
                definitions.put(rule.name(), rule.toString());
            }
        }
    }

    /** A rule sees a batch only when all of it is posted, so the two halves of a correction raise nothing. */
    public void check(Changes changes, Instant now) {
        for (Rule rule : rules) {
            Map<Account, Usage> differences = new LinkedHashMap<>();
            changes.cells().forEach((cell, usage) -> add(differences, rule, cell, usage));
            differences.forEach(this::post);
            Review review = new Review(rule, accounts, alerts, now);
            differences.keySet().forEach(account -> review(rule, account, review));
        }
        for (RunRule rule : runRules) {
            changes.notableRuns().forEach(run -> rule.review(run, alerts, now));
        }
    }

    private void forget(String name) {
        accounts.forEach((account, usage) -> {
            if (account.rule().equals(name)) {
                accounts.remove(account);
            }
        });
        definitions.remove(name);
    }

    private void addUp(Rule rule, Ledger ledger, Instant now) {
        Map<Account, Usage> held = new LinkedHashMap<>();
        ledger.forEachCell((cell, usage) -> {
            add(held, rule, cell, usage);
            if (held.size() >= ACCOUNTS_HELD) {
                held.forEach(this::post);
                held.clear();
            }
        });
        held.forEach(this::post);
        Review review = new Review(rule, accounts, alerts, now);
        accounts.forEach((account, usage) -> review(rule, account, review));
    }

    private void post(Account account, Usage difference) {
        accounts.put(account, accounts.getOrDefault(account, Usage.ZERO).plus(difference));
    }

    private static void add(Map<Account, Usage> sums, Rule rule, Cell cell, Usage usage) {
        rule.scopes().scopeOf(cell.profile()).ifPresent(scope -> {
            LocalDate firstDay = rule.period().around(cell.day()).first();
            sums.merge(new Account(firstDay, rule.name(), scope), usage, Usage::plus);
            sums.merge(new Account(firstDay, rule.name(), Review.ALL_SCOPES), usage, Usage::plus);
        });
    }

    private static void review(Rule rule, Account account, Review review) {
        if (account.rule().equals(rule.name()) && !account.scope().equals(Review.ALL_SCOPES)) {
            rule.review(account.scope(), account.firstDay(), review);
        }
    }
}
