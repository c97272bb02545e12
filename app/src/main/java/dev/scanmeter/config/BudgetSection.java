package dev.scanmeter.config;

import dev.scanmeter.budget.Budget;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import java.util.List;
import java.util.Optional;

/** One entry of {@code budgets}. */
final class BudgetSection {
    private static final List<String> KEYS = List.of("name", "each", "period", "limit", "thresholds");
    private static final int MAX_PERCENT = 10_000;

    private BudgetSection() {}

    static Budget read(Setting entry) {
        Section budget = entry.section(KEYS);
        List<Integer> thresholds = budget.items("thresholds").stream()
                .map(threshold -> Values.positive(threshold, MAX_PERCENT, "%"))
                .toList();
        return new Budget(
                name(budget.required("name")),
                budget.optional("each").flatMap(BudgetSection::dimension).orElse(null),
                Values.choice(budget.required("period"), Period.values()),
                limit(budget.required("limit")),
                thresholds.isEmpty() ? List.of(100) : thresholds);
    }

    private static String name(Setting setting) {
        if (setting.name().contains("/")) {
            throw setting.error("a budget's name cannot hold a /, which separates the parts of an alert's key");
        }
        return setting.name();
    }

    private static Optional<Dimension> dimension(Setting setting) {
        return setting.as(
                "total, " + Dimension.NAMES,
                text -> text.equalsIgnoreCase("total")
                        ? Optional.empty()
                        : Optional.of(Dimension.named(text).orElseThrow(Values::unexpected)));
    }

    private static Money limit(Setting setting) {
        Money limit = Money.of(Values.dollars(setting));
        if (limit.equals(Money.ZERO)) {
            throw setting.error("limit must be above 0");
        }
        return limit;
    }
}
