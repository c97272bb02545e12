package dev.scanmeter.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.Json;

/** An HTTP answer. */
@SuppressWarnings("ArrayRecordComponent") // Written once to the socket; never compared or kept.
record Response(int status, String contentType, byte[] body) {
    static Response json(int status, JsonNode body) {
        return new Response(status, "application/json", Json.bytes(body));
    }

    static Response error(int status, String message) {
        return json(status, Json.MAPPER.createObjectNode().put("error", message));
    }

    static Response text(String contentType, String body) {
        return new Response(200, contentType, body.getBytes(UTF_8));
    }
}
