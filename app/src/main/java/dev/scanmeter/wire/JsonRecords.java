package dev.scanmeter.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.files.JsonFields;
import java.io.IOException;
import java.util.List;

/** The frame that the public topics' records share: a JSON object that starts with its format's version. */
final class JsonRecords {
    static final int VERSION = 1;
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private static final byte[] OPENING = JsonBytes.piece("{\"version\":" + VERSION + ",\"generation\":");

    private JsonRecords() {}

    static byte[] write(JsonFields fields) {
        return JsonFields.object(JSON.getFactory(), out -> {
            out.writeNumberField("version", VERSION);
            fields.writeTo(out);
        });
    }

    static byte[] write(Generation generation, JsonFields fields) {
        return write(out -> {
            out.writeNumberField("generation", generation.number());
            fields.writeTo(out);
        });
    }

    /** The same frame, up to its first field of the caller's, who also closes it. */
    static JsonBytes open(Generation generation) {
        return new JsonBytes().add(OPENING).number(generation.number()).add(',');
    }

    static void writeIfKnown(JsonGenerator out, String name, String text) throws IOException {
        if (!text.isEmpty()) {
            out.writeStringField(name, text);
        }
    }

    static void writeTexts(JsonGenerator out, String name, List<String> texts) throws IOException {
        out.writeFieldName(name);
        out.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    static List<String> texts(JsonNode record, String name) {
        return record.required(name).valueStream().map(JsonNode::asText).toList();
    }

    static JsonNode read(String what, byte[] record) {
        try {
            JsonNode fields = JSON.readTree(record);
            FormatException.checkVersion(what, fields.path("version").asInt(), VERSION);
            return fields;
        } catch (IOException e) {
            throw new FormatException("The " + what + " is not JSON.", e);
        }
    }

    static <T> Stamped<T> stamped(JsonNode record, T content) {
        return new Stamped<>(new Generation(record.required("generation").asInt()), content);
    }
}
