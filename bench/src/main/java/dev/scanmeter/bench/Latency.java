package dev.scanmeter.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.sun.net.httpserver.HttpServer;
import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.input.Event;
import dev.scanmeter.bench.input.Log;
import dev.scanmeter.bench.rig.Broker;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Monitor;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Table;
import dev.scanmeter.stream.EmbeddedBroker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Sends runs at a steady rate, and times those that pass a budget until their alert is on the topic and at a webhook. */
final class Latency {
    private static final JsonMapper JSON = new JsonMapper();
    private static final List<Integer> RATES = List.of(1_000, 20_000);
    private static final int SECONDS = 20;

    /** A prime, so that the alerts keep step with no timer. */
    private static final int MILLIS_BETWEEN_ALERTS = 79;

    private static final String COSTLY = "Costly ";

    /** Each is keyed by the costly run's own dashboard, and holds readings of {@link System#nanoTime}. */
    private final Map<String, Long> due = new ConcurrentHashMap<>();

    private final Map<String, Long> onTopic = new ConcurrentHashMap<>();
    private final Map<String, Long> atWebhook = new ConcurrentHashMap<>();
    private int sent;

    private Latency() {}

    static void measure(Rig rig, Broker broker) throws Exception {
        new Latency().run(rig, broker);
    }

    private void run(Rig rig, Broker broker) throws Exception {
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            note(exchange.getRequestBody().readAllBytes(), atWebhook);
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        receiver.start();
        String prefix = broker.clear();
        String webhook = "receivers: [{name: bench, webhook: 'http://%s:%d/'}]"
                .formatted(EmbeddedBroker.LOOPBACK, receiver.getAddress().getPort());
        Table table = new Table(
                "From sending a run to its alert, in milliseconds",
                "Runs a second | On the topic: p50 | p99 | At a webhook: p50 | p99",
                "%,d | %.0f | %.0f | %.0f | %.0f");
        try (Monitor monitor = Monitor.start(rig, broker, Configs.usual(rig, prefix, Rig.demo("blocks.csv"), webhook));
                Producer<byte[], byte[]> producer = broker.newProducer(Map.of());
                Consumer<byte[], byte[]> alerts = broker.newReader(prefix + ".alerts")) {
            for (int rate : RATES) {
                List<Figure> figures = List.of(new Figure(), new Figure(), new Figure(), new Figure());
                // Round 0 is the warm-up.
                for (int round = 0; round <= rig.rounds(); round++) {
                    due.clear();
                    monitor.process().profiler("start");
                    CompletableFuture<Void> sending = CompletableFuture.runAsync(
                            () -> send(producer, prefix + ".runs", rate, rig.scaled(SECONDS * rate)));
                    monitor.process().await(() -> {
                        alerts.poll(Duration.ofMillis(100)).forEach(alert -> note(alert.value(), onTopic));
                        return sending.isDone() && hasAll(onTopic) && hasAll(atWebhook);
                    });
                    sending.join();
                    monitor.process().profiler("stop");
                    for (int at = 0; round > 0 && at < figures.size(); at++) {
                        figures.get(at).add(delays(at < 2 ? onTopic : atWebhook).percentile(at % 2 == 0 ? 50 : 99));
                    }
                }
                table.row(
                        rate,
                        figures.get(0).median(),
                        figures.get(1).median(),
                        figures.get(2).median(),
                        figures.get(3).median());
            }
        } finally {
            receiver.stop(0);
        }
    }

    /** A run is timed from when it was due, so that a stall in sending counts against the result. */
    @SuppressWarnings("FutureReturnValueIgnored") // A lost run shows as an alert that never comes.
    private void send(Producer<byte[], byte[]> producer, String topic, int rate, int count) {
        long start = System.nanoTime();
        int number = 0;
        for (byte[] usual : new Log(this::usualRun, count)) {
            long dueAt = start + number * (1_000_000_000L / rate);
            while (System.nanoTime() < dueAt) {
                LockSupport.parkNanos(Math.max(1_000_000, dueAt - System.nanoTime()));
            }
            boolean costly = number++ % (rate / 1000 * MILLIS_BETWEEN_ALERTS) == 0;
            producer.send(new ProducerRecord<>(topic, costly ? costlyRun(dueAt) : usual));
        }
    }

    private String usualRun(Event event) {
        return new Event(new UUID(0, ++sent), Instant.now(), event.tile(), event.noise()).asRun(event.sql());
    }

    private byte[] costlyRun(long dueAt) {
        String dashboard = COSTLY + ++sent;
        due.put(dashboard, dueAt);
        return "{\"run_id\":\"%s\",\"finished_at\":\"%s\",\"dashboard\":\"%1$s\",\"bytes_billed\":%d}"
                .formatted(dashboard, Instant.now(), 3L << 40)
                .getBytes(UTF_8);
    }

    private static void note(byte[] alert, Map<String, Long> arrivals) {
        long now = System.nanoTime();
        try {
            arrivals.putIfAbsent(JSON.readTree(alert).path("scope").asText(), now);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean hasAll(Map<String, Long> arrivals) {
        return arrivals.keySet().containsAll(due.keySet());
    }

    private Figure delays(Map<String, Long> arrivals) {
        Figure millis = new Figure();
        due.forEach((dashboard, dueAt) -> millis.add((Objects.requireNonNull(arrivals.get(dashboard)) - dueAt) / 1e6));
        return millis;
    }
}
