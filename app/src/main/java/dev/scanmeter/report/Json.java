package dev.scanmeter.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.model.Money;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;

/** The answers' JSON. Amounts stay exact decimals, and are never written with an exponent. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Json() {}

    public static ObjectNode row(String key) {
        return MAPPER.createObjectNode().put("key", key);
    }

    /** The start of every answer. */
    public static ObjectNode answer(List<ObjectNode> rows) {
        ObjectNode answer = MAPPER.createObjectNode();
        answer.putArray("rows").addAll(rows);
        return answer.put("count", rows.size());
    }

    public static byte[] bytes(JsonNode node) {
        try {
            return MAPPER.writeValueAsBytes(node);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An answer's total, as a row to show under the others. */
    static ObjectNode totalOf(JsonNode answer) {
        ObjectNode total = row("Total");
        answer.path("total").forEachEntry(total::set);
        return total;
    }

    /** A row that has no number there adds nothing. */
    static BigDecimal sum(List<? extends JsonNode> rows, String field) {
        return rows.stream().map(row -> row.path(field).decimalValue()).reduce(Money.ZERO.dollars(), BigDecimal::add);
    }

    static String joined(JsonNode array, String separator) {
        return array.valueStream().map(JsonNode::asText).collect(Collectors.joining(separator));
    }
}
