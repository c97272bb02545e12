package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.budget.Alert;
import dev.scanmeter.budget.AlertKind;
import dev.scanmeter.budget.Reading;
import dev.scanmeter.budget.Subject;
import dev.scanmeter.budget.Unit;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The alerts raised. Those on a scope's spend show it as it stands now. */
public final class AlertReport implements Question {
    private static final Set<AlertKind> ON_A_TOTAL = Set.of(AlertKind.BUDGET, AlertKind.SPIKE, AlertKind.NEW_PATTERN);

    private final Selection selection;
    private final int top;

    public AlertReport(Parameters parameters) {
        parameters.allowOnly("top", "where", "month", "since", "until");
        selection = parameters.selection();
        top = parameters.top();
    }

    @Override
    public boolean needsAlerts() {
        return true;
    }

    @Override
    public JsonNode answer(Spending spending, Sites sites) {
        List<Alert> alerts = spending.alerts(selection.days()).stream()
                .filter(alert ->
                        Condition.allow(selection.conditions(), alert.subject().runs()::contains))
                .toList();
        List<Alert> latest = alerts.subList(Math.max(0, alerts.size() - top), alerts.size());
        ScopeTotals totals = new ScopeTotals(spending);
        return Json.answer(latest.stream().map(alert -> row(alert, totals)).toList())
                .put("rows_left_out", alerts.size() - latest.size());
    }

    @Override
    public List<Part> parts(JsonNode answer) {
        return List.of(view(answer).over(answer));
    }

    private static View view(JsonNode answer) {
        long earlier = answer.path("rows_left_out").asLong();
        return new View(
                List.of(
                        Column.text("Period", "period"),
                        Column.text("Rule", "rule"),
                        Column.text("Scope", "scope"),
                        Column.figure("Alert", AlertReport::level),
                        Column.figure("Reached", row -> figure(row, "spend")),
                        Column.figure("Limit", row -> figure(row, "limit")),
                        Column.text("Status", "status")),
                List.of(),
                "No alerts were raised for this selection.",
                earlier == 0 ? List.of() : List.of(Figures.counted(earlier, "earlier alert") + " not shown."));
    }

    private static ObjectNode row(Alert alert, ScopeTotals totals) {
        Subject subject = alert.subject();
        Reading reading = alert.reading();
        Unit unit = reading.unit();
        long amount = ON_A_TOTAL.contains(subject.kind())
                ? unit.amountOf(totals.of(subject.days(), subject.runs()))
                : reading.amount();
        return Json.row(alert.key())
                .put("kind", subject.kind().label())
                .put("rule", subject.rule())
                .put("scope", subject.scope())
                .put("period", subject.period())
                .put("threshold", subject.threshold())
                .put("unit", unit.label())
                .put("spend", unit.exact(amount))
                .put("limit", unit.exact(reading.limit()))
                .put("run_id", subject.kind() == AlertKind.RUN ? reading.detail() : "")
                .put(
                        "message",
                        AlertText.headline(new Alert(
                                subject,
                                new Reading(unit, amount, reading.limit(), reading.detail()),
                                alert.raisedAt(),
                                alert.withdrawn(),
                                alert.receivers())))
                .put("status", alert.withdrawn() ? "withdrawn" : "raised");
    }

    private static String level(JsonNode row) {
        String kind = row.path("kind").asText();
        return kind.equals(AlertKind.BUDGET.label()) ? row.path("threshold").asText() + "%" : kind;
    }

    private static String figure(JsonNode row, String field) {
        return AlertText.figure(
                Unit.valueOf(row.path("unit").asText().toUpperCase(Locale.ROOT)),
                row.path(field).decimalValue());
    }
}
