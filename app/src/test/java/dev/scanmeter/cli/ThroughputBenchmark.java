package dev.scanmeter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.stream.EmbeddedBroker;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Not part of the build; docs/performance.md says how to run it. */
class ThroughputBenchmark {
    private static final int RECORDS = 3_000_000;
    private static final int TEXTS = 2_000;
    private static final Path CONFIG = Path.of("../data/scanmeter.yaml");

    @Test
    void shouldPrintRunsASecond(@TempDir Path directory) throws Exception {
        Path log = writeLog(directory.resolve("runs.jsonl"));
        JsonNode total;
        try (EmbeddedBroker broker = new EmbeddedBroker(directory.resolve("broker"), 0);
                MonitorProcess monitor = new MonitorProcess(directory.resolve("monitor"), CONFIG, broker.address())) {
            long start = System.nanoTime();
            assertThat(monitor.replay(log).status()).isZero();
            print("replay", start);

            monitor.start();
            start = System.nanoTime();
            monitor.replay(Files.createFile(directory.resolve("empty")), "--wait");
            total = monitor.ask("report").json().required("total");
            print("the topic to the totals", start);
        }
        long start = System.nanoTime();
        Process offline = MonitorProcess.packaged(
                        List.of("report", "--format=json", "--config", CONFIG.toString(), "--from", log.toString()))
                .start();
        Command report = new Command(0, new String(offline.getInputStream().readAllBytes(), UTF_8), "");
        print("report --from", start);

        assertThat(total.path("runs").asInt()).isEqualTo(RECORDS - RECORDS / 100);
        assertThat(report.json().required("total")).isEqualTo(total);
    }

    private static void print(String what, long start) {
        double seconds = (System.nanoTime() - start) / 1e9;
        System.out.printf("%s: %.1f s, %,.0f records a second%n", what, seconds, RECORDS / seconds);
    }

    /** Synthetic runs through October, in order, of 200 dashboards with ten tiles each. One record in 100 is a repeat. */
    private static Path writeLog(Path file) throws IOException {
        Random random = new Random(1);
        Instant october = Instant.parse("2026-10-01T00:00:00Z");
        try (Writer out = Files.newBufferedWriter(file)) {
            String record = "";
            for (int number = 0; number < RECORDS; number++) {
                if (number % 100 != 99) {
                    int text = random.nextInt(TEXTS);
                    record = "{\"run_id\":\"" + Long.toHexString(random.nextLong()) + "\",\"finished_at\":\""
                            + october.plusMillis(890L * number) + "\",\"dashboard\":\"Dashboard " + text / 10
                            + "\",\"tile\":\"Tile " + text % 10 + "\",\"user\":\"bi-" + text / 100
                            + "@example.com\",\"sql\":\"SELECT store_id, event_type, SUM(amount) AS revenue FROM app_events"
                            + " WHERE event_date BETWEEN '"
                            + LocalDate.of(2026, 8, 1).plusDays(text / 40)
                            + "' AND '2026-10-31' AND store_id = " + (1 + text % 40) + " GROUP BY 1, 2\"}\n";
                }
                out.write(record);
            }
        }
        return file;
    }
}
