package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Figures;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** How a check reads: the verdict, a row for each query, then the reasons and fixes. It fits a pull request's comment. */
final class CheckView {
    private static final int ROWS_SHOWN = 50;

    /** GitHub refuses a comment of more than 65,536 characters. */
    private static final int ROOM_FOR_DETAILS = 40_000;

    private static final Comparator<JsonNode> WORST_FIRST = Comparator.comparing(
                    (JsonNode row) -> row.path("passed").asBoolean(true))
            .thenComparing(row -> row.path("change").decimalValue().abs(), Comparator.reverseOrder())
            .thenComparing(row -> row.path("cost").decimalValue(), Comparator.reverseOrder());

    private CheckView() {}

    static List<Part> of(JsonNode answer) {
        List<JsonNode> rows = Stream.concat(
                        answer.path("rows").valueStream(),
                        answer.path("removed").valueStream())
                .sorted(WORST_FIRST)
                .toList();
        List<Part> parts = new ArrayList<>(List.of(
                new Part.Sentences(verdict(answer)),
                new Part.Table(
                        Json.MAPPER.createArrayNode().addAll(rows.subList(0, Math.min(ROWS_SHOWN, rows.size()))),
                        summary(answer))));
        int room = ROOM_FOR_DETAILS;
        int leftOut = 0;
        for (JsonNode row : rows) {
            for (List<Part> details : List.of(details(row), reasons(row))) {
                int size = details.toString().length();
                if (details.isEmpty() || size <= room) {
                    parts.addAll(details);
                    room -= details.isEmpty() ? 0 : size;
                    break;
                }
                leftOut++;
            }
        }
        if (leftOut > 0) {
            parts.add(new Part.Sentences(List.of("Some details are left out for length: --format json has them all.")));
        }
        return parts;
    }

    private static View summary(JsonNode answer) {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("Query", false, CheckView::title),
                new Column("Result", false, CheckView::result),
                Column.figure(
                        "Scans a run",
                        row -> row.path("bytes_scanned").isNumber()
                                ? Figures.bytes(row.path("bytes_scanned").asLong())
                                : ""),
                Column.figure("A month", row -> row.path("cost").isNull() ? "unpriced" : dollars(row, "cost"))));
        if (answer.has("removed")) {
            columns.add(Column.figure("Before", CheckView::before));
            columns.add(Column.figure(
                    "Change",
                    row -> row.path("change").isNumber()
                            ? Figures.signedDollars(row.path("change").decimalValue())
                            : ""));
        }
        columns.add(Column.figure("After rewrites", row -> dollars(row, "cost_after")));
        columns.add(new Column("Findings", false, row -> Json.joined(row.path("rules"), ", ")));
        int count = answer.path("rows").size() + answer.path("removed").size();
        return new View(
                columns,
                count > 1 ? List.of(Json.totalOf(answer)) : List.of(),
                "",
                count > ROWS_SHOWN
                        ? List.of(Figures.counted(count - ROWS_SHOWN, "more row") + " in the total.")
                        : List.of());
    }

    private static List<String> verdict(JsonNode answer) {
        long count = answer.path("count").asLong();
        long failed = answer.path("failed").asLong();
        long unpriced = answer.path("unpriced").asLong();
        JsonNode total = answer.path("total");
        List<String> lines = new ArrayList<>();
        lines.add("The cost check " + (answer.path("passed").asBoolean() ? "passed" : "failed")
                + (failed > 0 && count > 1
                        ? " for " + Figures.count(failed) + " of " + Figures.count(count) + " queries."
                        : "."));
        texts(answer.path("failures")).forEach(lines::add);
        if (unpriced < count) {
            lines.add("At " + runs(answer) + (count > 1 ? " each, they cost " : ", it costs ") + dollars(total, "cost")
                    + " a month on " + answer.path("warehouse").asText()
                    + (unpriced > 0 ? ", without the " + Figures.count(unpriced) + " unpriced" : "")
                    + difference(total.path("change")) + ".");
            if (answer.path("runs_assumed").asBoolean()) {
                lines.add("One run a day is assumed: give --runs-per-month or --every.");
            }
        }
        return lines;
    }

    private static String runs(JsonNode answer) {
        BigDecimal runs = answer.path("runs_per_month").decimalValue().stripTrailingZeros();
        return runs.scale() > 0
                ? runs.setScale(2, RoundingMode.UP).stripTrailingZeros().toPlainString() + " runs"
                : Figures.counted(runs.longValue(), "run");
    }

    private static String difference(JsonNode change) {
        BigDecimal amount = change.decimalValue();
        if (amount.signum() == 0) {
            return change.isNumber() ? ", no change from the baseline" : "";
        }
        return ", " + Figures.dollars(amount.abs()) + (amount.signum() > 0 ? " more" : " less") + " than the baseline";
    }

    private static List<Part> details(JsonNode row) {
        List<Part> parts = new ArrayList<>(reasons(row));
        if (parts.isEmpty() && !row.path("findings").isEmpty()) {
            parts.add(new Part.Heading(title(row)));
        }
        row.path("findings").forEach(finding -> parts.addAll(FindingView.of(finding)));
        return parts;
    }

    private static List<Part> reasons(JsonNode row) {
        List<String> lines = new ArrayList<>(texts(row.path("failures")).toList());
        String reason = row.path("reason").asText();
        if (!reason.isEmpty() && lines.stream().noneMatch(line -> line.contains(reason))) {
            lines.add((row.path("estimate").asBoolean() ? "Its cost is an estimate: " : "It has no price: ") + reason
                    + ".");
        }
        if (!lines.isEmpty()
                && row.path("basis").asText().equals("modelled")
                && row.path("findings").isEmpty()) {
            lines.add(row.path("verdict").asText());
        }
        return lines.isEmpty() ? List.of() : List.of(new Part.Heading(title(row)), new Part.Sentences(lines));
    }

    private static String title(JsonNode row) {
        String key = row.path("key").asText();
        return key.equals("-") ? "(standard input)" : key;
    }

    private static String result(JsonNode row) {
        if (!row.has("passed")) {
            return row.has("cost") ? "" : "removed";
        }
        return (row.path("passed").asBoolean() ? "passes" : "FAILS")
                + (row.path("estimate").asBoolean() ? " (estimate)" : "");
    }

    private static String before(JsonNode row) {
        if (row.path("new").asBoolean()) {
            return "new";
        }
        return row.path("previous_cost").isNull() ? "unpriced" : dollars(row, "previous_cost");
    }

    private static String dollars(JsonNode row, String field) {
        return row.path(field).isNumber() ? Figures.dollars(row.path(field).decimalValue()) : "";
    }

    private static Stream<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText);
    }
}
