package dev.scanmeter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.InputException;
import dev.scanmeter.report.Json;
import dev.scanmeter.report.Parameters;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;

/** Asks a running monitor's API. */
record MonitorClient(URI url) {
    private static final int CONNECT_MILLIS = 5_000;
    private static final int ANSWER_MILLIS = 120_000;

    MonitorClient {
        if (url.getHost() == null || !List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
            throw new InputException("--url must look like " + ServeCommand.USUAL_URL + ", not '" + url + "'.");
        }
    }

    JsonNode get(String path, Parameters parameters) {
        String query = parameters.values().entrySet().stream()
                .flatMap(flag ->
                        flag.getValue().stream().map(value -> flag.getKey() + "=" + URLEncoder.encode(value, UTF_8)))
                .collect(Collectors.joining("&"));
        try {
            URI address = URI.create(url.toString().replaceFirst("/*$", "/") + path + "?" + query);
            HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(ANSWER_MILLIS);
            Tokens.toSendTo(url).ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
            boolean answered = connection.getResponseCode() == HttpURLConnection.HTTP_OK;
            try (InputStream body = answered ? connection.getInputStream() : connection.getErrorStream()) {
                JsonNode answer = body == null ? Json.MAPPER.missingNode() : Json.MAPPER.readTree(body);
                if (!answer.has("rows")) {
                    throw new InputException(answer.path("error").asText(notAMonitor()));
                }
                return answer;
            }
        } catch (JsonProcessingException e) {
            throw new InputException(notAMonitor(), e);
        } catch (IOException e) {
            throw new InputException(
                    "No monitor answered at " + url + " (" + e.getMessage()
                            + "): start 'scanmeter serve', give its --url, or work from a log with --from.",
                    e);
        }
    }

    private String notAMonitor() {
        return "What answered at " + url + " is not a Scanmeter monitor.";
    }
}
