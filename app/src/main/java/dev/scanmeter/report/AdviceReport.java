package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.advice.Advice;
import dev.scanmeter.advice.Finding;
import dev.scanmeter.advice.Query;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.rules.AllRules;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Causes and priced fixes, by tile, dashboard or table. */
public final class AdviceReport implements Question {
    private static final List<String> GROUPINGS = List.of("tile", "dashboard", "table");

    private record Group(List<Advice.Reviewed> queries, List<Finding> general) {}

    private final String by;
    private final Selection selection;
    private final int top;
    private final boolean isGeneral;
    private final Money leastAMonth;

    public AdviceReport(Parameters parameters) {
        parameters.allowOnly("by", "top", "where", "month", "since", "until", "min-saving", "general");
        isGeneral = !parameters.one("general").orElse("").equals("no");
        by = parameters.one("by").orElse("tile").strip().toLowerCase(Locale.ROOT);
        if (!GROUPINGS.contains(by)) {
            throw new InputException("Advice is by tile, dashboard or table, not by '" + by + "'.");
        }
        selection = parameters.selection();
        top = parameters.top();
        leastAMonth = parameters.dollars("min-saving").orElse(Money.ZERO);
    }

    @Override
    public JsonNode answer(Spending spending, Sites sites) {
        Workload workload = Workloads.read(spending, selection, sites);
        Advice advice = AllRules.adviser(leastAMonth).advise(isGeneral ? workload : workload.queriesAlone());
        double months = workload.months();
        Map<String, Group> groups = new LinkedHashMap<>();
        advice.queries()
                .forEach(reviewed ->
                        groupOf(groups, keyOf(reviewed.query())).queries().add(reviewed));
        List<Finding> general = new ArrayList<>();
        for (Finding finding : advice.general()) {
            String table = finding.proposal().table();
            (by.equals("table") && !table.isEmpty() ? groupOf(groups, table).general() : general).add(finding);
        }
        List<ObjectNode> rows = groups.entrySet().stream()
                .map(group -> row(group.getKey(), group.getValue(), months))
                .sorted(Comparator.<ObjectNode, JsonNode>comparing(row -> row, FindingView.BY_WORTH)
                        .thenComparing(row -> row.path("cost").decimalValue(), Comparator.reverseOrder())
                        .thenComparing(row -> row.path("key").asText()))
                .toList();
        ObjectNode answer = Json.answer(rows.subList(0, Math.min(top, rows.size())))
                .put("rows_left_out", Math.max(0, rows.size() - top));
        figures(answer.putObject("total"), new Group(advice.queries(), advice.general()), months);
        answer.putArray("general")
                .addAll(general.stream()
                        .map(finding -> FindingJson.of(finding, months))
                        .sorted(FindingView.BY_WORTH)
                        .toList());
        ArrayNode realised = answer.putArray("realised");
        advice.realised().forEach(change -> realised.add(realised(change)));
        if (!advice.queries().isEmpty()) {
            answer.put("since", workload.days().first().toString())
                    .put("until", workload.days().last().toString())
                    .put("days", workload.days().count());
        }
        return answer;
    }

    @Override
    public List<Part> parts(JsonNode answer) {
        return AdviceView.of(by, answer, top == Integer.MAX_VALUE ? AdviceView.USUALLY_EXPLAINED : top);
    }

    @Override
    public Set<String> labelKeys() {
        return Question.labelKeysOf(selection.conditions(), Stream.empty());
    }

    @Override
    public boolean needsSamples() {
        return true;
    }

    private String keyOf(Query query) {
        return switch (by) {
            case "tile" -> query.owner().key();
            case "dashboard" -> query.owner().dashboard();
            default ->
                query.shape().tables().isEmpty()
                        ? Dimension.NONE
                        : String.join(" + ", query.shape().tables());
        };
    }

    private static Group groupOf(Map<String, Group> groups, String key) {
        return groups.computeIfAbsent(key, unused -> new Group(new ArrayList<>(), new ArrayList<>()));
    }

    private static ObjectNode row(String key, Group group, double months) {
        List<ObjectNode> findings = new ArrayList<>();
        for (Advice.Reviewed reviewed : group.queries()) {
            Query.Owner owner = reviewed.query().owner();
            reviewed.findings()
                    .forEach(finding -> findings.add(FindingJson.of(finding, months)
                            .put("step", findings.size() + 1)
                            .put("dashboard", owner.dashboard())
                            .put("tile", owner.tile())
                            .put("pattern", reviewed.query().shape().pattern())));
        }
        group.general().forEach(finding -> findings.add(FindingJson.of(finding, months)));
        findings.sort(FindingView.BY_WORTH);
        ObjectNode row = figures(Json.row(key), group, months);
        FindingJson.addRules(row, findings);
        row.put("verdict", findings.isEmpty() ? verdictOn(group) : "");
        row.putArray("findings").addAll(findings);
        return row;
    }

    private static String verdictOn(Group group) {
        List<String> verdicts = group.queries().stream()
                .map(Advice.Reviewed::verdict)
                .distinct()
                .toList();
        return verdicts.size() == 1 ? verdicts.get(0) : "No fix was found.";
    }

    private static ObjectNode figures(ObjectNode row, Group group, double months) {
        Usage usage = group.queries().stream()
                .map(reviewed -> reviewed.query().total())
                .reduce(Usage.ZERO, Usage::plus);
        List<Finding> findings = Stream.concat(
                        group.queries().stream().flatMap(reviewed -> reviewed.findings().stream()),
                        group.general().stream())
                .toList();
        Money saving = sum(findings.stream().map(Finding::saving));
        return row.put("runs", usage.runs())
                .put("cost", usage.cost().dollars())
                .put(
                        "cost_after",
                        sum(group.queries().stream()
                                        .map(reviewed -> reviewed.rewritten().remaining()))
                                .dollars())
                .put("saving", saving.dollars())
                .put("saving_per_month", FindingJson.aMonth(saving, months))
                .put(
                        "storage_saving_per_month",
                        sum(findings.stream().map(Finding::storageAMonth)).dollars());
    }

    private static ObjectNode realised(Advice.Realised change) {
        return Json.row(change.after().owner().key())
                .put("since", change.since().toString())
                .put("run_cost_before", change.before().costOfARun().dollars())
                .put("run_cost_after", change.after().costOfARun().dollars())
                .put("runs", change.after().total().runs())
                .put("saving", change.saving().dollars());
    }

    private static Money sum(Stream<Money> amounts) {
        return amounts.map(Usage::ofCost).reduce(Usage.ZERO, Usage::plus).cost();
    }
}
