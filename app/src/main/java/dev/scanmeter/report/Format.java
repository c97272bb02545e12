package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/** The ways to print an answer. JSON and CSV hold exact figures; the other two are for reading. */
public enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    public void print(JsonNode answer, View view, PrintWriter out) {
        try {
            switch (this) {
                case TABLE -> new TextTable(answer, view).printAligned(out);
                case MARKDOWN -> new TextTable(answer, view).printMarkdown(out);
                case CSV -> CsvTable.print(answer, out);
                case JSON -> {
                    Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(out, answer);
                    out.println();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.flush();
    }
}
