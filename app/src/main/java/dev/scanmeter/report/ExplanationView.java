package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.scanmeter.model.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** How an explanation reads: the cost first, then each table, what the layout saves, and the fixes. */
public final class ExplanationView {
    private static final int FILTER_WIDTH = 64;
    private static final int UNREAD_SHOWN = 8;

    private ExplanationView() {}

    public static List<Part> of(JsonNode answer) {
        List<Part> parts = new ArrayList<>(List.of(new Part.Sentences(List.of(verdict(answer)))));
        for (JsonNode table : answer.path("rows")) {
            parts.add(new Part.Heading(table.path("key").asText()));
            if (table.path("known").asBoolean()) {
                parts.addAll(List.of(
                        new Part.Sentences(summary(table)), columns(table), filters(table), map(table.path("map"))));
            } else {
                parts.add(new Part.Sentences(
                        List.of("Its blocks are not known. Add it under 'tables' in the configuration.")));
            }
        }
        if (answer.path("bytes_scanned").asLong() > 0) {
            parts.add(new Part.Heading("What the layout saves"));
            List<Column> columns = List.of(
                    Column.text("Tables", "key"),
                    Column.count("Blocks", "blocks_read"),
                    Column.bytes("Scanned", "bytes_scanned"),
                    Column.figure("Cost", ExplanationView::cost));
            parts.add(new Part.Table(answer.path("layouts"), View.of(columns, "")));
        }
        addFixes(parts, answer);
        return parts;
    }

    private static void addFixes(List<Part> parts, JsonNode answer) {
        if (!answer.path("findings").isEmpty()) {
            parts.add(new Part.Heading("Fixes"));
        }
        answer.path("findings").forEach(finding -> parts.addAll(FindingView.ofARun(finding)));
        BigDecimal after = answer.path("cost_after").decimalValue();
        if (answer.has("cost_after") && after.compareTo(answer.path("cost").decimalValue()) < 0) {
            parts.add(new Part.Sentences(List.of("Rewritten, a run costs " + Figures.dollars(after) + ".")));
        }
    }

    private static String verdict(JsonNode answer) {
        String refusedBy = answer.path("refused_by").asText();
        if (!refusedBy.isEmpty()) {
            return "This fails, because " + refusedBy + " requires a filter that can skip its partitions. It costs "
                    + cost(answer) + ".";
        }
        if (answer.path("cost").isNull()) {
            return "This cannot be priced: " + answer.path("reason").asText() + ".";
        }
        return "A run costs " + (answer.path("upper_bound").asBoolean() ? "at most " : "") + cost(answer) + ": "
                + bytes(answer, "bytes_scanned") + " scanned, " + bytes(answer, "bytes_billed") + " billed.";
    }

    private static List<String> summary(JsonNode table) {
        String partitions = table.path("partition_by").asText();
        String clusters = table.path("cluster_by").asText();
        List<String> lines = new ArrayList<>(List.of(
                bytes(table, "bytes") + ", "
                        + (partitions.isEmpty() ? "not partitioned" : "partitioned by " + partitions) + ", "
                        + (clusters.isEmpty() ? "not clustered." : "clustered by " + clusters + "."),
                "Reads " + Figures.count(table.path("blocks_read").asLong()) + " of "
                        + Figures.counted(table.path("blocks").asLong(), "block")
                        + ": " + bytes(table, "bytes_before_clustering")
                        + " before clustering, as a dry run shows it, and "
                        + bytes(table, "bytes_scanned") + " after."));
        if (table.path("bytes_rewritten").asLong() > 0) {
            lines.add("The partitions that it can change are billed as well: " + bytes(table, "bytes_rewritten") + ".");
        }
        lines.add(footing(table));
        if (table.path("upper_bound").asBoolean()) {
            lines.add("This is an upper bound: a filter can skip blocks that the metadata does not show.");
        }
        return lines;
    }

    private static String footing(JsonNode table) {
        String level = switch (table.path("level").asText()) {
            case "blocks" -> "This rests on the metadata of its blocks.";
            case "partitions" -> "This rests on its partitions only, each of which counts as one block.";
            default -> "This rests on nothing but its total size.";
        };
        return level + (table.path("bytes_estimated").asBoolean() ? " Each column's bytes are estimated." : "");
    }

    private static Part columns(JsonNode table) {
        ArrayNode read = Json.MAPPER.createArrayNode();
        List<String> unread = new ArrayList<>();
        for (JsonNode column : table.path("columns")) {
            if (column.path("read").asBoolean()) {
                read.add(column);
            } else {
                unread.add(column.path("name").asText());
            }
        }
        BigDecimal scanned = table.path("bytes_scanned").decimalValue();
        List<Column> columns = List.of(
                Column.text("Column", "name"),
                Column.bytes("Scanned", "bytes_scanned"),
                Column.figure(
                        "Share",
                        column -> Figures.share(column.path("bytes_scanned").decimalValue(), scanned)),
                Column.figure(
                        "Of the table",
                        column -> Figures.share(
                                column.path("bytes").decimalValue(),
                                table.path("bytes").decimalValue())));
        String more = unread.size() > UNREAD_SHOWN ? " and " + (unread.size() - UNREAD_SHOWN) + " more" : "";
        List<String> notes = unread.isEmpty() || read.isEmpty()
                ? List.of()
                : List.of(unread.stream()
                        .limit(UNREAD_SHOWN)
                        .collect(Collectors.joining(", ", "Not read: ", more + ".")));
        return new Part.Table(read, new View(columns, List.of(), "No column is read.", notes));
    }

    private static Part filters(JsonNode table) {
        List<Column> columns = List.of(
                new Column(
                        "Filter",
                        false,
                        filter -> shortened(filter.path("filter").asText())),
                new Column(
                        "Skips",
                        false,
                        filter -> filter.path("why_not").asText().isEmpty()
                                ? Figures.counted(filter.path("blocks_skipped").asLong(), "block")
                                : "none: " + filter.path("why_not").asText()));
        String none = "No filter reaches this table, and a LIMIT saves nothing.";
        return new Part.Table(table.path("filters"), View.of(columns, none));
    }

    private static Part map(JsonNode map) {
        String cells = map.path("shares_read")
                .valueStream()
                .map(share -> share.asDouble() == 0 ? "·" : share.asDouble() < 1 ? "▒" : "█")
                .collect(Collectors.joining());
        String first = map.path("first").asText();
        String last = map.path("last").asText();
        List<String> lines = new ArrayList<>(List.of("Blocks: █ read  ▒ partly  · skipped", cells));
        if (!first.isEmpty()) {
            lines.add(first + " ".repeat(Math.max(2, cells.length() - first.length() - last.length())) + last);
        }
        return new Part.Drawing(lines);
    }

    private static String shortened(String text) {
        return text.length() <= FILTER_WIDTH ? text : text.substring(0, FILTER_WIDTH - 1) + "…";
    }

    private static String cost(JsonNode row) {
        return row.path("cost").isNull()
                ? "unpriced"
                : Figures.dollars(row.path("cost").decimalValue());
    }

    private static String bytes(JsonNode row, String field) {
        return Figures.bytes(row.path(field).asLong());
    }
}
