package dev.scanmeter.pipeline;

import dev.scanmeter.budget.AlertBook;
import dev.scanmeter.budget.AlertRules;
import dev.scanmeter.budget.BudgetWatch;
import dev.scanmeter.ledger.Changes;
import dev.scanmeter.ledger.Ledger;
import dev.scanmeter.ledger.Total;
import java.time.Instant;
import java.util.function.Consumer;

/** Posts changes to the ledger, then holds the new totals against the budgets and the other rules. */
public final class LedgerStage {
    private final Ledger ledger;
    private final BudgetWatch watch;
    private final Consumer<Total> totals;
    private boolean caughtUp;

    public LedgerStage(
            Ledger.Storage ledgerStorage,
            BudgetWatch.Storage budgetStorage,
            AlertRules rules,
            Consumer<Total> totals,
            AlertBook alerts) {
        this.ledger = new Ledger(ledgerStorage);
        this.watch = new BudgetWatch(rules, budgetStorage, alerts);
        this.totals = totals;
    }

    /** The first call, which may have no changes, also brings new and changed rules up to date. */
    public void post(Changes changes, Instant now) {
        if (!caughtUp) {
            watch.catchUp(ledger, now);
            caughtUp = true;
        }
        ledger.post(changes, totals);
        watch.check(changes, now);
    }
}
