package dev.scanmeter.config;

import dev.scanmeter.budget.Budget;
import dev.scanmeter.budget.Limit;
import dev.scanmeter.budget.Scopes;
import dev.scanmeter.model.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One entry of {@code budgets}. */
final class BudgetSection {
    private static final List<String> KEYS =
            List.of("name", "each", "where", "period", "limit", "overrides", "thresholds", "forecast", "notify");
    private static final int MAX_PERCENT = 10_000;

    private BudgetSection() {}

    static Budget read(Setting entry, RuleKeys shared) {
        Section budget = entry.section(KEYS);
        String name = shared.name(budget);
        Scopes scopes = RuleKeys.scopes(budget, Optional.empty());
        Period period = Values.choice(budget.required("period"), Period.values());
        Limit limit = RuleKeys.limit(budget.required("limit"));
        List<Integer> thresholds = budget.items("thresholds").stream()
                .map(threshold -> Values.positive(threshold, MAX_PERCENT, "%"))
                .toList();
        return new Budget(
                name,
                scopes,
                period,
                limit,
                budget.optional("overrides")
                        .map(overrides -> overrides(overrides, scopes, limit))
                        .orElse(Map.of()),
                thresholds.isEmpty() ? List.of(100) : thresholds,
                budget.optional("forecast")
                        .map(forecast -> forecast(forecast, period))
                        .orElse(false),
                shared.receivers(budget));
    }

    private static Map<String, Limit> overrides(Setting overrides, Scopes scopes, Limit usual) {
        if (scopes.each() == null) {
            throw overrides.error("overrides go only with each");
        }
        Map<String, Limit> limits = new HashMap<>();
        overrides.entries().forEach((scope, setting) -> {
            Limit limit = RuleKeys.limit(setting);
            if (limit.unit() != usual.unit()) {
                throw setting.error("an override must be in dollars if its budget's limit is, and else a size");
            }
            limits.put(scope, limit);
        });
        return limits;
    }

    private static boolean forecast(Setting setting, Period period) {
        boolean wanted = Values.flag(setting);
        if (wanted && period != Period.MONTH) {
            throw setting.error("forecast goes only with period: month");
        }
        return wanted;
    }
}
