package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** A command that has been run in this process. */
public record Command(int status, String out, String err) {
    public static Command run(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Scanmeter.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Arrays.stream(args).map(String::valueOf).toArray(String[]::new));
        return new Command(status, out.toString(), err.toString());
    }

    public JsonNode json() {
        try {
            return Json.MAPPER.readTree(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One figure of each row, by key. */
    public Map<String, Double> column(String field) {
        Map<String, Double> figures = new LinkedHashMap<>();
        json().required("rows")
                .forEach(row -> figures.put(
                        row.path("key").asText(), row.required(field).asDouble()));
        return figures;
    }
}
