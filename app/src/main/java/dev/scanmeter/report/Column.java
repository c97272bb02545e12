package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Figures;
import java.util.Locale;
import java.util.function.Function;

/** A column of a table for people. Figures are aligned to the right. */
public record Column(String title, boolean isFigure, Function<JsonNode, String> cell) {
    public static Column text(String title, String field) {
        return new Column(title, false, row -> row.path(field).asText());
    }

    /** The keys of an answer that is divided by this. */
    static Column key(String by) {
        return text(by.substring(0, 1).toUpperCase(Locale.ROOT) + by.substring(1), "key");
    }

    public static Column figure(String title, Function<JsonNode, String> cell) {
        return new Column(title, true, cell);
    }

    public static Column count(String title, String field) {
        return figure(title, row -> Figures.count(row.path(field).asLong()));
    }

    public static Column bytes(String title, String field) {
        return figure(title, row -> Figures.bytes(row.path(field).asLong()));
    }

    public static Column dollars(String title, String field) {
        return figure(title, row -> Figures.dollars(row.path(field).decimalValue()));
    }
}
