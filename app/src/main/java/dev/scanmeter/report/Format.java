package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.BiConsumer;

/** The ways to print an answer. JSON and CSV hold exact figures; the other two are for reading. */
public enum Format {
    TABLE,
    JSON,
    CSV,
    MARKDOWN;

    public void print(JsonNode answer, List<Part> parts, PrintWriter out) {
        try {
            switch (this) {
                case TABLE -> separated(parts, Part::printAligned, out);
                case MARKDOWN -> separated(parts, Part::printMarkdown, out);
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

    private static void separated(List<Part> parts, BiConsumer<Part, PrintWriter> printer, PrintWriter out) {
        for (int at = 0; at < parts.size(); at++) {
            if (at > 0 && !(parts.get(at - 1) instanceof Part.Heading)) {
                out.println();
            }
            printer.accept(parts.get(at), out);
        }
    }
}
