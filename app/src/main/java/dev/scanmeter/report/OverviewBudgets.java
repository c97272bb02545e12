package dev.scanmeter.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.budget.Budget;
import dev.scanmeter.budget.Limit;
import dev.scanmeter.budget.Unit;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The budgets that bear on a selection of runs, each with its fullest scope. */
final class OverviewBudgets {
    private static final Comparator<Standing> WHOLE_THEN_FULLEST = Comparator.comparing(
                    (Standing standing) -> !standing.whole())
            .thenComparingDouble(standing -> -standing.use().share());

    /** How a budget stands. It is whole if its scope is exactly the selected runs. */
    private record Standing(BudgetUse use, boolean whole) {}

    private final List<Standing> standings = new ArrayList<>();
    private final LocalDate day;

    /** In the periods that hold the day. */
    OverviewBudgets(List<Budget> budgets, List<Condition> conditions, LocalDate day, Spending spending) {
        this.day = day;
        budgets.forEach(budget -> standing(budget, conditions, spending).ifPresent(standings::add));
        standings.sort(WHOLE_THEN_FULLEST);
    }

    List<ObjectNode> rows() {
        return standings.stream()
                .map(standing -> {
                    BudgetUse use = standing.use();
                    Unit unit = use.limit().unit();
                    return Json.row(use.budget().name())
                            .put("period", use.budget().period().label())
                            .put("scope", use.scope())
                            .put("whole", standing.whole())
                            .put("unit", unit.label())
                            .put("used", unit.exact(use.used()))
                            .put("limit", unit.exact(use.limit().amount()));
                })
                .toList();
    }

    /** What a day may cost: by a daily budget if there is one, else by a longer one's share. */
    Optional<ObjectNode> dailyLimit() {
        return standings.stream()
                .filter(standing -> standing.use().limit().unit() == Unit.USD)
                .filter(standing -> standing.whole()
                        || standing.use().budget().scopes().where().isEmpty())
                .min(Comparator.comparing((Standing standing) -> !standing.whole())
                        .thenComparing(standing -> standing.use().budget().period()))
                .map(standing -> {
                    Budget budget = standing.use().budget();
                    Limit limit = standing.whole() ? standing.use().limit() : budget.limit();
                    Dimension each = budget.scopes().each();
                    String label = "Budget '" + budget.name() + "'"
                            + (budget.period() == Period.DAY ? "" : ", by the day")
                            + (standing.whole() || each == null ? "" : ", for each " + each.name());
                    return Json.MAPPER
                            .createObjectNode()
                            .put("label", label)
                            .put(
                                    "amount",
                                    new Money(limit.amount())
                                            .part(1, budget.period().around(day).count())
                                            .dollars());
                });
    }

    private Optional<Standing> standing(Budget budget, List<Condition> conditions, Spending spending) {
        Dimension each = budget.scopes().each();
        List<Condition> besides = conditions.stream()
                .filter(condition -> !condition.dimension().equals(each))
                .toList();
        boolean namesScope = each == null || conditions.size() == besides.size() + 1;
        boolean whole = namesScope
                && Set.copyOf(besides).equals(Set.copyOf(budget.scopes().where()));
        if (!whole && !conditions.isEmpty()) {
            return Optional.empty();
        }
        Selection runs = new Selection(
                budget.period().around(day),
                whole ? conditions : budget.scopes().where());
        return BudgetUse.within(budget, runs, spending).stream()
                .max(Comparator.comparingDouble(BudgetUse::share).thenComparing(BudgetUse::scope))
                .map(use -> new Standing(use, whole));
    }
}
