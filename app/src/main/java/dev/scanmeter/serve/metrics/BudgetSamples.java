package dev.scanmeter.serve.metrics;

import dev.scanmeter.budget.Budget;
import dev.scanmeter.budget.Limit;
import dev.scanmeter.report.BudgetUse;
import dev.scanmeter.report.Spending;
import dev.scanmeter.serve.metrics.Samples.Gauge;
import io.micrometer.core.instrument.Tags;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;

/** The budgets' open periods. The budgets share 100 scopes, and each shows those nearest their limit. */
final class BudgetSamples {
    private static final int SCOPES = 100;
    private static final Gauge USED =
            new Gauge("budget_used_ratio", "The share of its limit that a scope has used in the open period");
    private static final Gauge FORECAST =
            new Gauge("budget_forecast_ratio", "The share of its limit that a scope is on course to use this month");

    private BudgetSamples() {}

    static void collect(List<Budget> budgets, Spending spending, ZonedDateTime now, Samples out) {
        Comparator<BudgetUse> nearestFirst =
                Comparator.comparingDouble(BudgetUse::share).reversed().thenComparing(BudgetUse::scope);
        budgets.stream()
                .flatMap(budget -> BudgetUse.of(budget, spending, now).stream()
                        .sorted(nearestFirst)
                        .limit(Math.max(1, SCOPES / budgets.size())))
                .sorted(nearestFirst)
                .limit(SCOPES)
                .forEach(use -> add(use, out));
    }

    private static void add(BudgetUse use, Samples out) {
        Limit limit = use.limit();
        String unit = limit.unit().label();
        Tags labels = Tags.of(
                "budget",
                use.budget().name(),
                "scope",
                use.scope(),
                "period",
                use.budget().period().label());
        out.add(
                new Gauge("budget_spend_" + unit, "What a scope has used in the open period"),
                labels,
                limit.unit().exact(use.used()));
        out.add(
                new Gauge("budget_limit_" + unit, "A scope's limit"),
                labels,
                limit.unit().exact(limit.amount()));
        out.addRatio(USED, labels, use.used(), limit.amount());
        use.forecast().ifPresent(expected -> out.addRatio(FORECAST, labels, expected, limit.amount()));
    }
}
