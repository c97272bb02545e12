package dev.scanmeter.report;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SequenceWriter;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import java.io.IOException;
import java.io.Writer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** An answer's rows as CSV, with a column for each field that fits in a cell. */
final class CsvTable {
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[=+@-]");

    private CsvTable() {}

    static void print(JsonNode answer, Writer out) throws IOException {
        Set<String> fields = new LinkedHashSet<>(List.of("key"));
        answer.path("rows")
                .forEach(row -> row.forEachEntry((field, value) -> {
                    if (!value.isObject() && !value.path(0).isObject()) {
                        fields.add(field);
                    }
                }));
        CsvMapper csv = CsvMapper.builder()
                .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build();
        try (SequenceWriter lines = csv.writer().writeValues(out)) {
            lines.write(fields);
            for (JsonNode row : answer.path("rows")) {
                lines.write(fields.stream().map(field -> cell(row.path(field))).toList());
            }
        }
    }

    /** Text that a spreadsheet would run as a formula gets an apostrophe in front, and so stays text. */
    private static String cell(JsonNode value) {
        if (value.isNumber()) {
            return value.decimalValue().toPlainString();
        }
        String text = value.isArray() ? Json.joined(value, ";") : value.asText("");
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }
}
