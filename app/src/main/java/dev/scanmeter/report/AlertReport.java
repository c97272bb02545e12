package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.budget.Alert;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Usage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The alerts raised, each with its scope's spend as it stands now. */
public final class AlertReport implements Question {
    private final Selection selection;
    private final int top;

    public AlertReport(Parameters parameters) {
        parameters.allowOnly("top", "where", "month", "since", "until");
        selection = parameters.selection();
        top = parameters.top();
    }

    @Override
    public JsonNode answer(Spending spending) {
        List<Alert> alerts = spending.alerts(selection.days()).stream()
                .filter(this::isSelected)
                .toList();
        List<Alert> latest = alerts.subList(Math.max(0, alerts.size() - top), alerts.size());
        CurrentSpend current = new CurrentSpend(spending);
        return Json.answer(latest.stream()
                        .map(alert -> row(alert, current.of(alert)))
                        .toList())
                .put("rows_left_out", alerts.size() - latest.size());
    }

    @Override
    public View view(JsonNode answer) {
        long earlier = answer.path("rows_left_out").asLong();
        return new View(
                List.of(
                        Column.text("Period", "period"),
                        Column.text("Budget", "budget"),
                        Column.text("Scope", "scope"),
                        Column.figure("Threshold", row -> row.path("threshold").asText() + "%"),
                        Column.dollars("Spend", "spend"),
                        Column.dollars("Limit", "limit"),
                        Column.text("Status", "status")),
                List.of(),
                "No alerts were raised for this selection.",
                earlier == 0 ? List.of() : List.of(Figures.counted(earlier, "earlier alert") + " not shown."));
    }

    @Override
    public Set<String> labelKeys() {
        return Set.of();
    }

    private boolean isSelected(Alert alert) {
        return Condition.byDimension(selection.conditions()).stream()
                .allMatch(alternatives -> alternatives.stream().anyMatch(alert.runs()::contains));
    }

    private static ObjectNode row(Alert alert, Usage spend) {
        return Json.row(alert.key())
                .put("budget", alert.budget())
                .put("scope", alert.scope())
                .put("period", alert.period())
                .put("threshold", alert.threshold())
                .put("spend", spend.cost().dollars())
                .put("limit", alert.limit().dollars())
                .put("status", alert.withdrawn() ? "withdrawn" : "raised");
    }

    /** Asks once for all the scopes of a budget's period, and not once for each alert. */
    private static final class CurrentSpend {
        private final Spending spending;
        private final Map<Group, Map<String, Sum>> groups = new HashMap<>();

        CurrentSpend(Spending spending) {
            this.spending = spending;
        }

        Usage of(Alert alert) {
            if (alert.runs().isEmpty()) {
                return spending.total(Selection.of(alert.days())).usage();
            }
            Condition scope = alert.runs().get(0);
            return groups.computeIfAbsent(
                            new Group(scope.dimension(), Selection.of(alert.days())),
                            group -> spending.by(group.dimension(), group.selection()))
                    .getOrDefault(scope.key(), Sum.ZERO)
                    .usage();
        }

        private record Group(Dimension dimension, Selection selection) {}
    }
}
