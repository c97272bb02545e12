package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.advice.Advice;
import dev.scanmeter.files.NamedSql;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Money;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What queries would cost a month, their fixes, and whether they pass the gate. An unknown cost is null, never zero. */
public final class CheckReport implements Question {
    private final Parameters parameters;
    private final Gate gate;
    private final List<NamedSql> queries;
    private final Optional<Baseline> baseline;
    private final boolean explains;

    public CheckReport(Parameters parameters, List<NamedSql> queries, Optional<Baseline> baseline) {
        this(parameters, queries, baseline, false);
    }

    private CheckReport(Parameters parameters, List<NamedSql> queries, Optional<Baseline> baseline, boolean explains) {
        parameters.allowOnly(
                "runs-per-month",
                "every",
                "max-monthly",
                "max-total",
                "max-bytes",
                "allow-unpriced",
                "warehouse",
                "at",
                "min-saving",
                "uses");
        this.parameters = parameters;
        this.gate = Gate.of(parameters);
        this.queries = List.copyOf(queries);
        this.baseline = baseline;
        this.explains = explains;
    }

    /** For one query, given as {@code sql}. Its row also explains it, as it is and as it is rewritten. */
    public static CheckReport estimate(Parameters parameters) {
        String sql = parameters
                .one("sql")
                .filter(text -> !text.isBlank())
                .orElseThrow(() -> new InputException("Send the query as the body, or as 'sql' in a JSON body."));
        String key = parameters.one("name").orElse("query");
        String model = parameters.one("model").orElse("");
        return new CheckReport(
                parameters.without("sql", "name", "model", "baseline"),
                List.of(new NamedSql(key, key, sql, model)),
                parameters
                        .one("baseline")
                        .map(old -> Baseline.ofSql(List.of(new NamedSql(key, key, old, model)), true, name -> false)),
                true);
    }

    @Override
    public JsonNode answer(Spending spending, Sites sites) {
        return answerWith(flags -> new SpendReport(flags).answer(spending, sites), sites);
    }

    /** Answers with no store. What the model cannot price is priced from the spend reports that {@code reports} gives. */
    public JsonNode answerWith(Function<Parameters, JsonNode> reports, Sites sites) {
        Trial trial = Trial.of(parameters, sites);
        PriceHistory history = new PriceHistory(
                reports,
                parameters
                        .one("warehouse")
                        .map(given -> trial.site().warehouse().name()));
        try {
            List<ObjectNode> rows = queries.stream()
                    .map(query -> row(query, Quote.of(query, trial, history), trial))
                    .toList();
            ObjectNode answer =
                    totalled(rows).put("warehouse", trial.site().warehouse().name());
            baseline.ifPresent(
                    before -> compare(answer, rows, before.pairedWith(queries), old -> Quote.of(old, trial, history)));
            return answer;
        } catch (ArithmeticException overflow) {
            throw new InputException("That many runs would cost more than can be counted: give fewer.", overflow);
        }
    }

    @Override
    public List<Part> parts(JsonNode answer) {
        return CheckView.of(answer);
    }

    private ObjectNode row(NamedSql query, Quote quote, Trial trial) {
        Advice.Reviewed reviewed =
                trial.review(query.sql(), quote.explanation().costing().shape(), quote.aRun(), gate.runs());
        List<String> failures = gate.failuresOf(quote);
        boolean hasBytes = quote.footing() != Quote.Footing.NOTHING;
        Optional<Money> cost = quote.costOf(gate.runs());
        ObjectNode row = Json.row(query.key())
                .put("name", query.name())
                .put("passed", failures.isEmpty())
                .put("runs", gate.runs())
                .put("cost", cost.map(Money::dollars).orElse(null))
                .put(
                        "cost_after",
                        cost.isEmpty() ? null : reviewed.rewritten().remaining().dollars())
                .put(
                        "run_cost",
                        quote.costOf(BigDecimal.ONE).map(Money::dollars).orElse(null))
                .put("bytes_scanned", hasBytes ? Long.valueOf(quote.aRun().bytesScanned()) : null)
                .put(
                        "bytes_billed",
                        cost.isEmpty() ? null : Long.valueOf(quote.aRun().bytesBilled()))
                .put("basis", quote.footing().label())
                .put("estimate", quote.footing() == Quote.Footing.HISTORY)
                .put("reason", quote.reason());
        failures.forEach(row.putArray("failures")::add);
        FindingJson.addReview(row, query.sql(), reviewed, 1);
        if (explains) {
            FindingJson.addExplanations(row.put("sql", query.sql()), quote.explanation(), reviewed);
        }
        return row;
    }

    private ObjectNode totalled(List<ObjectNode> rows) {
        ObjectNode answer = Json.answer(rows);
        BigDecimal cost = Json.sum(rows, "cost");
        answer.putObject("total").put("cost", cost).put("cost_after", Json.sum(rows, "cost_after"));
        ArrayNode failures = answer.putArray("failures");
        gate.failureOfTotal(Money.of(cost)).ifPresent(failures::add);
        long failed =
                rows.stream().filter(row -> !row.path("passed").asBoolean()).count();
        return answer.put("passed", failed == 0 && failures.isEmpty())
                .put("failed", failed)
                .put(
                        "unpriced",
                        rows.stream().filter(row -> row.path("cost").isNull()).count())
                .put("runs_per_month", gate.runs())
                .put("runs_assumed", gate.runsAssumed());
    }

    /** A change is known only where both costs are, so the total's is the sum of those. */
    private void compare(
            ObjectNode answer, List<ObjectNode> rows, Baseline.Pairs pairs, Function<NamedSql, Quote> quoter) {
        for (int at = 0; at < rows.size(); at++) {
            NamedSql now = queries.get(at);
            ObjectNode row = rows.get(at);
            Baseline.Entry old = pairs.earlier().get(now.key());
            Optional<BigDecimal> before = old == null ? Optional.empty() : costOf(old, now.model(), quoter);
            boolean isKnown = row.path("cost").isNumber() && (old == null || before.isPresent());
            row.put("new", old == null)
                    .put("previous_cost", before.orElse(null))
                    .put(
                            "change",
                            isKnown ? row.path("cost").decimalValue().subtract(before.orElse(BigDecimal.ZERO)) : null);
        }
        List<ObjectNode> removed = pairs.removed().stream()
                .map(old -> {
                    Optional<BigDecimal> before = costOf(old, old.query().model(), quoter);
                    return Json.row(old.query().name())
                            .put("previous_cost", before.orElse(null))
                            .put("change", before.map(BigDecimal::negate).orElse(null));
                })
                .toList();
        answer.putArray("removed").addAll(removed);
        for (String field : List.of("previous_cost", "change")) {
            answer.withObjectProperty("total").put(field, Json.sum(rows, field).add(Json.sum(removed, field)));
        }
    }

    private Optional<BigDecimal> costOf(Baseline.Entry old, String model, Function<NamedSql, Quote> quoter) {
        NamedSql query = old.query();
        return old.stated()
                .or(() -> quoter.apply(new NamedSql(query.key(), query.name(), query.sql(), model))
                        .costOf(gate.runs())
                        .map(Money::dollars));
    }
}
