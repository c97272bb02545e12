package dev.scanmeter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.scanmeter.report.Json;
import dev.scanmeter.stream.EmbeddedBroker;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A real HTTP receiver on loopback, with a path for each receiver's name. Its URLs and answers hold a secret. */
public final class Inbox implements AutoCloseable {
    public static final String SECRET = "s3cr3t-t0ken";

    public record Request(String receiver, Headers headers, JsonNode body, int status, long nanoTime) {
        public String text(String field) {
            return body.required(field).asText();
        }
    }

    private final HttpServer server = HttpServer.create(new InetSocketAddress(EmbeddedBroker.LOOPBACK, 0), 0);
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> statuses = new ConcurrentHashMap<>();

    public Inbox() throws IOException {
        server.createContext("/", this::handle);
        server.start();
    }

    public String url(String receiver) {
        return "http://%s:%d/%s/%s"
                .formatted(EmbeddedBroker.LOOPBACK, server.getAddress().getPort(), receiver, SECRET);
    }

    public void answer(String receiver, int status) {
        statuses.put(receiver, status);
    }

    public List<Request> tries(String receiver) {
        return requests.stream()
                .filter(request -> request.receiver().equals(receiver))
                .toList();
    }

    public List<Request> taken(String receiver) {
        return tries(receiver).stream()
                .filter(request -> request.status() / 100 == 2)
                .toList();
    }

    public List<Request> awaitTaken(String receiver, int count) {
        return await().atMost(MonitorProcess.PATIENCE).until(() -> taken(receiver), all -> all.size() >= count);
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String receiver = exchange.getRequestURI().getPath().split("/")[1];
            int status = statuses.getOrDefault(receiver, 200);
            JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody().readAllBytes());
            requests.add(new Request(receiver, exchange.getRequestHeaders(), body, status, System.nanoTime()));
            exchange.getResponseHeaders().add("Location", url("elsewhere"));
            exchange.sendResponseHeaders(status, SECRET.length());
            exchange.getResponseBody().write(SECRET.getBytes(UTF_8));
        }
    }
}
