package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Advice as a note that a budget's owner can read: what it cost, why, the fix, the cost after, and the assumptions. */
final class AdviceView {
    static final int USUALLY_EXPLAINED = 10;

    private AdviceView() {}

    private static View summary(String by, JsonNode answer) {
        List<Column> columns = List.of(
                Column.key(by),
                Column.count("Runs", "runs"),
                Column.dollars("Cost", "cost"),
                Column.dollars("After rewrites", "cost_after"),
                Column.figure("Saving a month", row -> Figures.dollars(FindingView.worth(row))),
                new Column("Causes", false, AdviceView::causes));
        long leftOut = answer.path("rows_left_out").asLong();
        return new View(
                columns,
                List.of(Json.totalOf(answer)),
                "No runs were counted for this selection.",
                leftOut == 0 ? List.of() : List.of(Figures.counted(leftOut, "more row") + " in the total."));
    }

    static List<Part> of(String by, JsonNode answer, int explained) {
        List<Part> parts = new ArrayList<>();
        if (answer.has("since")) {
            JsonNode total = answer.path("total");
            parts.add(new Part.Sentences(List.of("From " + answer.path("since").asText() + " to "
                    + answer.path("until").asText() + ", queries cost " + dollars(total, "cost")
                    + ". With their SQL rewritten, they would have cost " + dollars(total, "cost_after") + ".")));
        }
        parts.add(summary(by, answer).over(answer));
        List<JsonNode> findings = Stream.concat(
                        answer.path("rows")
                                .valueStream()
                                .flatMap(row -> row.path("findings").valueStream()),
                        answer.path("general").valueStream())
                .sorted(FindingView.BY_WORTH)
                .toList();
        Map<String, List<JsonNode>> bySubject = findings.stream()
                .collect(Collectors.groupingBy(AdviceView::subjectOf, LinkedHashMap::new, Collectors.toList()));
        bySubject.entrySet().stream().limit(explained).forEach(subject -> {
            parts.add(new Part.Heading(subject.getKey()));
            subject.getValue().stream()
                    .sorted(Comparator.comparingInt(
                            finding -> finding.path("step").asInt()))
                    .forEach(finding -> parts.addAll(FindingView.of(finding)));
        });
        if (bySubject.size() > explained) {
            parts.add(new Part.Sentences(List.of(Figures.count(bySubject.size() - explained)
                    + " more have findings: raise --top, or select them with --where.")));
        }
        addRealised(parts, answer.path("realised"));
        if (!findings.isEmpty()) {
            parts.add(new Part.Points("Assumptions", assumptions(answer, findings)));
        }
        return parts;
    }

    private static String subjectOf(JsonNode finding) {
        if (finding.has("tile")) {
            return finding.path("dashboard").asText() + " / "
                    + finding.path("tile").asText();
        }
        String table = finding.path("table").asText();
        return table.isEmpty() ? "The warehouse " + finding.path("warehouse").asText() : "The table " + table;
    }

    private static void addRealised(List<Part> parts, JsonNode realised) {
        if (!realised.isEmpty()) {
            parts.add(new Part.Points(
                    "Savings made",
                    realised.valueStream()
                            .map(change -> change.path("key").asText() + ": since "
                                    + change.path("since").asText() + " a run costs "
                                    + dollars(change, "run_cost_after") + ", not " + dollars(change, "run_cost_before")
                                    + ". That has saved "
                                    + dollars(change, "saving") + " in "
                                    + Figures.counted(change.path("runs").asLong(), "run") + ".")
                            .toList()));
        }
    }

    private static List<String> assumptions(JsonNode answer, List<JsonNode> findings) {
        List<String> lines = new ArrayList<>(List.of(
                "A month is taken to be like the "
                        + Figures.counted(answer.path("days").asLong(), "day") + " of log that were looked at.",
                "Each fix is priced on a sample run, scaled to what was really billed, and applied to what the fixes before it leave.",
                "The cost after rewrites has only the fixes that keep what a tile shows. The savings have them all."));
        if (findings.stream().anyMatch(finding -> finding.path("estimate").asBoolean())) {
            lines.add(
                    "An estimated saving rests on what its finding says. Where time is billed, it also takes the bill to fall with the work.");
        }
        return lines;
    }

    private static String causes(JsonNode row) {
        return row.path("rules").isEmpty() ? row.path("verdict").asText() : Json.joined(row.path("rules"), ", ");
    }

    private static String dollars(JsonNode row, String field) {
        return Figures.dollars(row.path(field).decimalValue());
    }
}
