package dev.scanmeter.budget;

import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import java.util.List;

/**
 * What an alert is raised for. There is one alert for each.
 *
 * @param rule the name of the budget or rule
 * @param threshold per cent of the limit; 100 for all kinds but budgets
 * @param runs with {@code days}, what selects the scope's runs in a report
 */
public record Subject(
        AlertKind kind, String rule, String scope, String period, int threshold, Days days, List<Condition> runs) {
    static final int WHOLE = 100;

    public Subject {
        runs = List.copyOf(runs);
    }

    /** Unambiguous, because only the scope can hold a slash. */
    public String key() {
        return rule + "/" + scope + "/" + period + "/"
                + (kind == AlertKind.BUDGET ? Integer.toString(threshold) : kind.label());
    }
}
