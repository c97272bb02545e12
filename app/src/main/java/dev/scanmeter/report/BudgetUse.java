package dev.scanmeter.report;

import dev.scanmeter.budget.Budget;
import dev.scanmeter.budget.Forecast;
import dev.scanmeter.budget.Limit;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Period;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * How one scope stands against its budget in the open period, in the limit's unit.
 *
 * @param forecast where a month will end; empty for other periods
 */
public record BudgetUse(Budget budget, String scope, long used, OptionalLong forecast) {
    /** Every scope that has runs in the period, and a budget's only scope even if it has none. */
    public static List<BudgetUse> of(Budget budget, Spending spending, ZonedDateTime now) {
        Selection open = new Selection(
                budget.period().around(now.toLocalDate()), budget.scopes().where());
        List<BudgetUse> uses = within(budget, open, spending);
        if (budget.period() != Period.MONTH) {
            return uses;
        }
        Map<Spending.DayKey, Sum> daily = daily(budget, spending, now.toLocalDate());
        return uses.stream()
                .map(use -> new BudgetUse(
                        budget, use.scope, use.used, OptionalLong.of(forecast(budget, use.scope, daily, now))))
                .toList();
    }

    /** The same for any runs, and with no forecast. */
    static List<BudgetUse> within(Budget budget, Selection runs, Spending spending) {
        Dimension each = budget.scopes().each();
        Map<String, Sum> sums =
                each == null ? Map.of(budget.scopes().only(), spending.total(runs)) : spending.by(each, runs);
        return sums.entrySet().stream()
                .map(scope ->
                        new BudgetUse(budget, scope.getKey(), amountOf(budget, scope.getValue()), OptionalLong.empty()))
                .toList();
    }

    public Limit limit() {
        return budget.limitOf(scope);
    }

    public double share() {
        return (double) used / limit().amount();
    }

    private static Map<Spending.DayKey, Sum> daily(Budget budget, Spending spending, LocalDate today) {
        Selection days = new Selection(Forecast.daysUsed(today), budget.scopes().where());
        Dimension each = budget.scopes().each();
        if (each != null) {
            return spending.byDayAnd(each, days);
        }
        Map<Spending.DayKey, Sum> daily = new HashMap<>();
        spending.byDay(days)
                .forEach((day, sum) ->
                        daily.put(new Spending.DayKey(day, budget.scopes().only()), sum));
        return daily;
    }

    private static long forecast(Budget budget, String scope, Map<Spending.DayKey, Sum> daily, ZonedDateTime now) {
        return Forecast.of(day -> amountOf(budget, daily.getOrDefault(new Spending.DayKey(day, scope), Sum.ZERO)), now)
                .expected();
    }

    private static long amountOf(Budget budget, Sum sum) {
        return budget.limit().unit().amountOf(sum.usage());
    }
}
