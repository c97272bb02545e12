package dev.scanmeter.budget;

import dev.scanmeter.ledger.Cell;
import dev.scanmeter.ledger.Changes;
import dev.scanmeter.ledger.Ledger;
import dev.scanmeter.ledger.Shelf;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Usage;
import java.math.BigInteger;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Holds spend against the budgets, and raises one alert for each budget, scope, period and threshold. */
public final class BudgetWatch {
    private static final String TOTAL = "total";
    private static final int ACCOUNTS_HELD = 100_000;

    /**
     * Where the watch keeps its figures.
     *
     * @param definitions each budget as it stood when its accounts were added up
     */
    public record Storage(
            Shelf<Account, Usage> accounts, Shelf<String, Alert> alerts, Shelf<String, String> definitions) {}

    private final List<Budget> budgets;
    private final Storage storage;
    private final Consumer<Alert> out;

    public BudgetWatch(List<Budget> budgets, Storage storage, Consumer<Alert> out) {
        this.budgets = List.copyOf(budgets);
        this.storage = storage;
        this.out = out;
    }

    /** Brings new and changed budgets up to date with the spend so far. Call it before the first check. */
    public void catchUp(Ledger ledger, Instant now) {
        storage.definitions().forEach((name, definition) -> {
            if (budgets.stream().noneMatch(budget -> budget.toString().equals(definition))) {
                forget(name);
            }
        });
        for (Budget budget : budgets) {
            if (storage.definitions().get(budget.name()) == null) {
                addUp(budget, ledger, now);
                storage.definitions().put(budget.name(), budget.toString());
            }
        }
    }

    public void check(Changes changes, Instant now) {
        for (Budget budget : budgets) {
            Map<Account, Usage> differences = new LinkedHashMap<>();
            changes.cells().forEach((cell, usage) -> differences.merge(accountOf(budget, cell), usage, Usage::plus));
            differences.forEach((account, difference) -> review(budget, account, post(account, difference), now));
        }
    }

    private void forget(String name) {
        storage.accounts().forEach((account, usage) -> {
            if (account.budget().equals(name)) {
                storage.accounts().remove(account);
            }
        });
        storage.definitions().remove(name);
    }

    private void addUp(Budget budget, Ledger ledger, Instant now) {
        Map<Account, Usage> held = new LinkedHashMap<>();
        ledger.forEachCell((cell, usage) -> {
            held.merge(accountOf(budget, cell), usage, Usage::plus);
            if (held.size() == ACCOUNTS_HELD) {
                held.forEach(this::post);
                held.clear();
            }
        });
        held.forEach(this::post);
        storage.accounts().forEach((account, usage) -> {
            if (account.budget().equals(budget.name())) {
                review(budget, account, usage, now);
            }
        });
    }

    private Usage post(Account account, Usage difference) {
        Usage usage = storage.accounts().getOrDefault(account, Usage.ZERO).plus(difference);
        storage.accounts().put(account, usage);
        return usage;
    }

    private void review(Budget budget, Account account, Usage usage, Instant now) {
        Dimension each = budget.each();
        for (int threshold : budget.thresholds()) {
            Alert alert = new Alert(
                    budget.name(),
                    account.scope(),
                    budget.period().nameAt(account.firstDay()),
                    threshold,
                    budget.period().around(account.firstDay()),
                    each == null ? List.of() : List.of(new Condition(each, account.scope())),
                    usage.cost(),
                    budget.limit(),
                    now,
                    false);
            boolean reached = times(usage.cost().nanos(), 100)
                            .compareTo(times(budget.limit().nanos(), threshold))
                    >= 0;
            Alert earlier = storage.alerts().get(alert.key());
            if (earlier == null ? reached : reached == earlier.withdrawn()) {
                Alert recorded = earlier == null ? alert : alert.restated(earlier, !reached);
                storage.alerts().put(recorded.key(), recorded);
                out.accept(recorded);
            }
        }
    }

    private static BigInteger times(long amount, int factor) {
        return BigInteger.valueOf(amount).multiply(BigInteger.valueOf(factor));
    }

    private static Account accountOf(Budget budget, Cell cell) {
        Dimension each = budget.each();
        return new Account(
                budget.period().around(cell.day()).first(),
                budget.name(),
                each == null ? TOTAL : each.keyOf(cell.profile()));
    }
}
