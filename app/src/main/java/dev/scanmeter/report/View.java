package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * How an answer is shown to people.
 *
 * @param footer rows that go under the answer's own
 * @param whenEmpty the sentence that stands for a table with no rows
 */
public record View(List<Column> columns, List<JsonNode> footer, String whenEmpty, List<String> notes) {
    public View {
        columns = List.copyOf(columns);
        footer = List.copyOf(footer);
        notes = List.copyOf(notes);
    }

    /** With no footer and no notes. */
    public static View of(List<Column> columns, String whenEmpty) {
        return new View(columns, List.of(), whenEmpty, List.of());
    }

    /** The table of an answer's rows. */
    public Part over(JsonNode answer) {
        return new Part.Table(answer.path("rows"), this);
    }
}
