package dev.scanmeter.serve.notify;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.config.ReceiverSettings;
import dev.scanmeter.report.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.Map;
import javax.net.ssl.SSLException;

/** Posts to one receiver. Its URL, its headers, its response's body and the client's own messages all stay here. */
record Endpoint(ReceiverSettings settings) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final long MAX_RETRY_AFTER_SECONDS = 600;
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(PATIENCE)
            .build();

    Answer post(JsonNode body, Map<String, String> headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(settings.url())
                .timeout(PATIENCE)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Scanmeter")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)));
        headers.forEach(request::setHeader);
        settings.headers().forEach(request::setHeader);
        try {
            // The status is the answer. The body is not read, so a slow or endless one holds nothing up.
            HttpResponse<InputStream> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return Answer.of(response.statusCode(), retryAfter(response));
        } catch (IOException e) {
            return Answer.failed(explain(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Answer.failed("interrupted");
        }
    }

    private static Duration retryAfter(HttpResponse<?> response) {
        return response.headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("\\d{1,18}"))
                .map(seconds -> Duration.ofSeconds(Math.min(Long.parseLong(seconds), MAX_RETRY_AFTER_SECONDS)))
                .orElse(Duration.ZERO);
    }

    private static String explain(IOException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnresolvedAddressException) {
                return "its host name is not known";
            }
            if (cause instanceof SSLException) {
                return "TLS failed: check that it speaks HTTPS, with a certificate that Java trusts";
            }
        }
        if (failure instanceof HttpTimeoutException) {
            return "no answer within " + PATIENCE.toSeconds() + " s";
        }
        return failure instanceof ConnectException ? "could not connect" : "the connection ended with no HTTP answer";
    }
}
