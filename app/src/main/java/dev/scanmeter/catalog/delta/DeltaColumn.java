package dev.scanmeter.catalog.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.catalog.lake.SafeBounds;
import dev.scanmeter.model.Value;
import dev.scanmeter.model.Value.Kind;
import dev.scanmeter.table.Block.Bounds;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A column, or a leaf of a struct.
 *
 * @param physical its path in statistics and partition values
 * @param fieldId present if data files are matched by id, and not by name
 * @param type without a precision or an element type
 * @param metadata the field's own
 */
record DeltaColumn(String name, List<String> physical, OptionalInt fieldId, String type, JsonNode metadata) {
    private static final String HIGHEST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);
    private static final String REPLACEMENT_CHARACTER = Character.toString(0xFFFD);
    private static final long NANOS_LOST = 999_000;

    /** Empty for a type that is not compared with constants, or not by its bytes. */
    Optional<Kind> kind() {
        return switch (type) {
            case "byte", "short", "integer", "long", "float", "double", "decimal" -> Optional.of(Kind.NUMBER);
            case "string" -> metadata.has("__COLLATIONS") ? Optional.empty() : Optional.of(Kind.TEXT);
            case "boolean" -> Optional.of(Kind.BOOLEAN);
            case "date" -> Optional.of(Kind.DATE);
            case "timestamp", "timestamp_ntz" -> Optional.of(Kind.TIMESTAMP);
            default -> Optional.empty();
        };
    }

    /** The bytes that a value is guessed to take up. */
    int width() {
        return switch (type) {
            case "boolean", "byte", "void" -> 1;
            case "short" -> 2;
            case "integer", "float", "date" -> 4;
            case "long", "double", "decimal", "timestamp", "timestamp_ntz" -> 8;
            case "string", "binary" -> 20;
            default -> 60;
        };
    }

    /** Its part of something that is nested as the schema is. */
    JsonNode in(JsonNode nested) {
        JsonNode node = nested;
        for (String step : physical) {
            node = node.path(step);
        }
        return node;
    }

    /** A string of at least {@code cutAt} characters may be only the start of the real maximum. */
    Optional<Bounds> bounds(JsonNode stats, int cutAt) {
        Optional<Bounds> bounds = SafeBounds.of(
                value(in(stats.path("minValues"))),
                value(in(stats.path("maxValues"))).map(max -> raised(max, cutAt)));
        boolean ofFloats = type.equals("float") || (type.equals("double") && metadata.has("delta.typeChanges"));
        return ofFloats ? bounds.map(SafeBounds::ofFloats) : bounds;
    }

    Optional<Value> value(JsonNode node) {
        if ((node.isInt() || node.isLong()) && kind().equals(Optional.of(Kind.NUMBER))) {
            return Optional.of(Value.of(node.longValue()));
        }
        return node.isValueNode() && !node.isNull()
                ? kind().flatMap(kind -> kind.parse(node.asText()))
                : Optional.empty();
    }

    /** Timestamps are floored to milliseconds. Some writers mark a cut string with a character that is not the highest. */
    private static Value raised(Value max, int cutAt) {
        if (max instanceof Value.Timestamp time) {
            return new Value.Timestamp(time.instant().plusNanos(NANOS_LOST));
        }
        if (max instanceof Value.Text cut && cut.text().length() >= cutAt) {
            String text = cut.text();
            String start = text.endsWith(REPLACEMENT_CHARACTER) ? text.substring(0, text.length() - 1) : text;
            return new Value.Text(start + HIGHEST_CHARACTER);
        }
        return max;
    }
}
