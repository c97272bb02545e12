package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.model.Basis;
import dev.scanmeter.model.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** How a spend report reads in a terminal or a document. */
final class SpendView {
    private SpendView() {}

    static View of(Grouping by, boolean compared, JsonNode answer) {
        List<Column> columns = new ArrayList<>();
        columns.add(Column.key(by.name()));
        if (by instanceof Grouping.ByRun) {
            columns.addAll(List.of(
                    Column.text("Finished", "finished_at"),
                    Column.text("Dashboard", "dashboard"),
                    Column.text("Tile", "tile"),
                    Column.text("Basis", "basis")));
        } else {
            columns.add(Column.count("Runs", "runs"));
        }
        columns.add(Column.bytes("Scanned", "bytes_scanned"));
        columns.add(Column.bytes("Billed", "bytes_billed"));
        columns.add(Column.figure("Cost", SpendView::cost));
        BigDecimal total = answer.at("/basis/reported/cost")
                .decimalValue()
                .add(answer.at("/basis/modelled/cost").decimalValue());
        columns.add(Column.figure("Share", row -> Figures.share(row.path("cost").decimalValue(), total)));
        if (compared) {
            columns.add(Column.dollars("Previous", "previous_cost"));
            columns.add(Column.figure(
                    "Change", row -> Figures.signedDollars(row.path("change").decimalValue())));
        }
        ObjectNode totalRow =
                Json.totalOf(answer).put("unpriced", answer.path("unpriced").asLong());
        return new View(columns, List.of(totalRow), "No runs were counted for this selection.", notes(answer));
    }

    /** An unpriced run never passes for a free one. */
    private static String cost(JsonNode row) {
        long unpriced = row.path("basis").asText().equals(Basis.UNPRICED.label())
                ? 1
                : row.path("unpriced").asLong();
        if (unpriced > 0 && unpriced == row.path("runs").asLong()) {
            return Basis.UNPRICED.label();
        }
        return (unpriced > 0 ? "at least " : "")
                + Figures.dollars(row.path("cost").decimalValue());
    }

    private static List<String> notes(JsonNode answer) {
        List<String> notes = new ArrayList<>();
        note(notes, answer.path("rows_left_out"), "more row", "in the total");
        JsonNode basis = answer.path("basis");
        if (basis.at("/reported/runs").asLong() > 0
                && basis.at("/modelled/runs").asLong() > 0) {
            notes.add(costOf(basis, "reported") + " rests on the warehouse's own figures, and "
                    + costOf(basis, "modelled") + " on the model.");
        }
        if (basis.at("/provisional/runs").asLong() > 0) {
            notes.add(
                    costOf(basis, "provisional")
                            + " is provisional: it shares out the time that clusters were busy, until their hours' metering rows come.");
        }
        JsonNode model = answer.path("model");
        if (!model.isMissingNode()) {
            notes.add("Where both figures exist, the warehouse reported "
                    + Figures.bytes(model.path("bytes_reported").asLong()) + " and the model gives "
                    + Figures.bytes(model.path("bytes_modelled").asLong()) + "; query by query, it is off by "
                    + Figures.share(
                            model.path("bytes_off").decimalValue(),
                            model.path("bytes_reported").decimalValue()) + ".");
        }
        for (JsonNode reason : answer.path("unpriced_reasons")) {
            note(
                    notes,
                    reason.path("runs"),
                    "run",
                    "unpriced: " + reason.path("reason").asText());
        }
        note(notes, answer.path("duplicates"), "duplicate", "counted once");
        note(notes, answer.path("ignored"), "record", "ignored, being no finished query");
        note(notes, answer.path("rejected"), "record", "rejected, and in no total");
        notes.addAll(FeedNotes.of(answer));
        return notes;
    }

    private static String costOf(JsonNode basis, String part) {
        return Figures.dollars(basis.path(part).path("cost").decimalValue());
    }

    private static void note(List<String> notes, JsonNode count, String noun, String rest) {
        if (count.asLong() > 0) {
            notes.add(Figures.counted(count.asLong(), noun) + " " + rest + (rest.endsWith(".") ? "" : "."));
        }
    }
}
