package dev.scanmeter.logs;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.JsonFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** JSON as plain maps, lists, strings, booleans and numbers. Nulls are left out. */
final class Json {
    /** Stands for the value of a key that an object has twice, with different values. */
    static final Object CONFLICT = new Object();

    static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.NESTING)
                    .maxTokenCount(Limits.TOKENS)
                    .build())
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Json() {}

    static byte[] object(JsonFields fields) {
        return JsonFields.object(FACTORY, fields);
    }

    /** Reads JSON that is held in a string, as in a CSV cell. */
    static @Nullable Object parse(String text) {
        try (JsonParser parser = FACTORY.createParser(text)) {
            return parser.nextToken() == null ? null : value(parser, Unread.NOTHING);
        } catch (IOException | NumberFormatException e) {
            throw new BadValueException("is not valid JSON");
        }
    }

    /** Reads the object whose opening brace is the current token. */
    static Map<String, Object> members(JsonParser parser, UnaryOperator<String> keySpelling, Unread unread)
            throws IOException {
        Map<String, Object> members = new HashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            String spelled = keySpelling.apply(key);
            Unread part = unread.in(spelled);
            if (part.isWhole()) {
                parser.skipChildren();
            } else {
                Object value = value(parser, part);
                if (value != null) {
                    put(members, spelled, value);
                }
            }
        }
        return members;
    }

    static void put(Map<String, Object> members, String key, Object value) {
        members.merge(key, value, (one, other) -> one.equals(other) ? one : CONFLICT);
    }

    private static @Nullable Object value(JsonParser parser, Unread unread) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> parser.getText();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            case START_OBJECT -> members(parser, UnaryOperator.identity(), unread);
            case START_ARRAY -> elements(parser);
            default -> throw new JsonParseException(parser, "expected a value");
        };
    }

    /** A Long where one holds it, else a BigDecimal; NaN and the infinities are kept as words. */
    private static Object number(JsonParser parser) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return parser.getLongValue();
        }
        return parser.isNaN() ? parser.getText() : parser.getDecimalValue();
    }

    private static List<Object> elements(JsonParser parser) throws IOException {
        List<Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Object value = value(parser, Unread.NOTHING);
            if (value != null) {
                elements.add(value);
            }
        }
        return elements;
    }
}
