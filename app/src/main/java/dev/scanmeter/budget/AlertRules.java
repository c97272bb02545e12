package dev.scanmeter.budget;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.model.Dimension;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that can raise an alert.
 *
 * @param trends the rules for spikes and new patterns
 * @param notifyLate how long after its period has ended an alert still notifies
 */
public record AlertRules(
        List<Budget> budgets, List<Rule> trends, List<RunRule> runs, Blindness blindness, Duration notifyLate) {
    public AlertRules {
        budgets = List.copyOf(budgets);
        trends = List.copyOf(trends);
        runs = List.copyOf(runs);
    }

    /** With no rule about spend. */
    public AlertRules emptied() {
        return new AlertRules(List.of(), List.of(), List.of(), blindness, notifyLate);
    }

    /** Whether the watch must see this run by itself. */
    public boolean singlesOut(CostedRun run) {
        for (RunRule rule : runs) {
            if (rule.isReachedBy(run)) {
                return true;
            }
        }
        return false;
    }

    public Stream<Dimension> dimensions() {
        return Stream.concat(
                        withAccounts().stream().map(Rule::scopes), runs.stream().map(RunRule::scopes))
                .flatMap(Scopes::dimensions);
    }

    List<Rule> withAccounts() {
        return Stream.of(
                        budgets.stream(),
                        budgets.stream().filter(Budget::forecast).map(ForecastRule::new),
                        trends.stream())
                .<Rule>flatMap(rules -> rules)
                .toList();
    }
}
