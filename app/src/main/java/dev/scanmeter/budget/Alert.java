package dev.scanmeter.budget;

import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Money;
import java.time.Instant;
import java.util.List;

/**
 * Spend reached a threshold of a budget.
 *
 * @param runs what selects the scope's runs; empty for all of them
 * @param spend the spend when the alert was raised or withdrawn
 * @param withdrawn whether a correction or a higher limit has since put the spend under the threshold
 */
public record Alert(
        String budget,
        String scope,
        String period,
        int threshold,
        Days days,
        List<Condition> runs,
        Money spend,
        Money limit,
        Instant raisedAt,
        boolean withdrawn) {

    public Alert {
        runs = List.copyOf(runs);
    }

    /** Unambiguous, because only the scope can hold a slash. */
    public String key() {
        return budget + "/" + scope + "/" + period + "/" + threshold;
    }

    Alert restated(Alert earlier, boolean nowWithdrawn) {
        return new Alert(budget, scope, period, threshold, days, runs, spend, limit, earlier.raisedAt, nowWithdrawn);
    }
}
