package dev.scanmeter.budget;

import dev.scanmeter.ledger.CachedShelf;
import dev.scanmeter.ledger.Cell;
import dev.scanmeter.ledger.Changes;
import dev.scanmeter.ledger.Shelf;
import dev.scanmeter.model.Usage;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps each rule's accounts, and has the rule review those that change. */
public final class BudgetWatch {
    /** Few enough to be read, and their alerts written, well within a transaction's time. */
    static final int ENTRIES_A_STEP = 20_000;

    private static final String UNFINISHED = "";

    /**
     * Where the watch keeps its figures.
     *
     * @param definitions each rule as it stood when its accounts were added up
     */
    public record Storage(Shelf<Account, Usage> accounts, Shelf<String, String> definitions) {}

    private final List<Rule> rules;
    private final List<RunRule> runRules;
    private final Storage storage;
    private final Shelf<Account, Usage> accounts;
    private final Shelf<Cell, Usage> cells;
    private final AlertBook alerts;
    private @Nullable Recount recount;

    /** @param cells the ledger's, from which new and changed rules are added up */
    public BudgetWatch(AlertRules rules, Storage storage, Shelf<Cell, Usage> cells, AlertBook alerts) {
        this.rules = rules.withAccounts();
        this.runRules = rules.runs();
        this.storage = storage;
        this.accounts = new CachedShelf<>(storage.accounts(), 100_000);
        this.cells = cells;
        this.alerts = alerts;
    }

    /** Takes new and changed rules a step towards the spend so far. Call it before each batch reaches the cells. */
    public void catchUp(Instant now) {
        if (recount == null) {
            recount = new Recount();
        }
        recount.step(now);
    }

    public boolean hasCaughtUp() {
        return recount != null && recount.names.isEmpty();
    }

    /** A rule sees a batch only when all of it is posted, so the two halves of a correction raise nothing. */
    public void check(Changes changes, Instant now) {
        for (Rule rule : rules) {
            Map<Account, Usage> differences = new LinkedHashMap<>();
            changes.cells().forEach((cell, usage) -> {
                if (isAddedUp(rule, cell.day())) {
                    add(differences, rule, cell, usage);
                }
            });
            List<Account> moved = new ArrayList<>();
            differences.forEach((account, difference) -> {
                Usage before = post(account, difference);
                if (rule.isMovedBy(account.scope(), before, before.plus(difference))) {
                    moved.add(account);
                }
            });
            if (isAddedUp(rule, LocalDate.MAX)) {
                Review review = new Review(rule, accounts, alerts, now);
                moved.forEach(account -> review(rule, account, review));
            }
        }
        for (RunRule rule : runRules) {
            changes.notableRuns().forEach(run -> rule.review(run, alerts, now));
        }
    }

    /** A change to a day that is still to be added up will be found in its cell. */
    private boolean isAddedUp(Rule rule, LocalDate day) {
        return recount != null && (!recount.names.contains(rule.name()) || recount.adding.hasPassed(day));
    }

    /** Returns what the account held before. */
    private Usage post(Account account, Usage difference) {
        Usage before = accounts.getOrDefault(account, Usage.ZERO);
        accounts.put(account, before.plus(difference));
        return before;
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

    /**
     * Drops the accounts of the rules that have changed, adds them up again and reviews them, over as many
     * transactions as that takes. The rules are marked unfinished meanwhile, so after a crash it begins again.
     */
    private final class Recount {
        private final Set<String> names = new HashSet<>();
        private final List<Rule> changed;
        private final Map<Account, Usage> sums = new LinkedHashMap<>();
        private final List<Account> toReview = new ArrayList<>();
        private final Sweep<Account, Usage> dropping;
        private final Sweep<Cell, Usage> adding;
        private final Sweep<Account, Usage> reviewing;

        Recount() {
            Map<String, String> stored = new HashMap<>();
            storage.definitions().forEach(stored::put);
            changed = rules.stream()
                    .filter(rule -> !rule.toString().equals(stored.get(rule.name())))
                    .toList();
            names.addAll(stored.keySet());
            rules.forEach(rule -> names.remove(rule.name()));
            changed.forEach(rule -> names.add(rule.name()));
            names.forEach(name -> storage.definitions().put(name, UNFINISHED));
            dropping = new Sweep<>(storage.accounts(), Account::firstDay, (account, usage) -> {
                if (names.contains(account.rule())) {
                    accounts.remove(account);
                }
            });
            adding = new Sweep<>(
                    cells, Cell::day, (cell, usage) -> changed.forEach(rule -> add(sums, rule, cell, usage)));
            reviewing = new Sweep<>(storage.accounts(), Account::firstDay, (account, usage) -> toReview.add(account));
        }

        void step(Instant now) {
            if (names.isEmpty()) {
                return;
            }
            int left = adding.advance(dropping.advance(ENTRIES_A_STEP));
            sums.forEach(BudgetWatch.this::post);
            sums.clear();
            reviewing.advance(left);
            for (Rule rule : changed) {
                Review review = new Review(rule, accounts, alerts, now);
                toReview.forEach(account -> review(rule, account, review));
            }
            toReview.clear();
            if (reviewing.isDone()) {
                names.forEach(storage.definitions()::remove);
                changed.forEach(rule -> storage.definitions().put(rule.name(), rule.toString()));
                names.clear();
            }
        }
    }
}
