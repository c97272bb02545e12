package dev.scanmeter.cli;

import static dev.scanmeter.Shop.costing;
import static dev.scanmeter.Shop.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.scanmeter.Shop;
import dev.scanmeter.stream.EmbeddedBroker;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two packaged monitors on one real broker. */
class InstancesIT {
    @Test
    void shouldExportTheSameTotalsAndSayOnceThatItIsBlind(@TempDir Path directory) throws Exception {
        Shop shop = new Shop(directory);
        Path config = shop.config("blind: {silent_for: 8s, stale_after: 1s}", 1);
        try (EmbeddedBroker broker = new EmbeddedBroker(directory.resolve("broker"), 0);
                MonitorProcess first =
                        new MonitorProcess(directory.resolve("first"), config, broker.address()).start();
                MonitorProcess second =
                        new MonitorProcess(directory.resolve("second"), config, broker.address()).start()) {
            first.replay(log(shop, 0), "--wait");
            assertThat(totals(first))
                    .contains("scanmeter_recent_spend_usd{dashboard=\"d0\"} 50.0")
                    .isEqualTo(totals(second));

            await().atMost(MonitorProcess.PATIENCE)
                    .untilAsserted(() -> assertThat(second.get("/metrics").body())
                            .contains("kind=\"silent-feed\"", "kind=\"stale-metadata\"", "scanmeter_lag_seconds 0.0")
                            .contains("kafka_stream_thread_commit_total", "kafka_stream_alive_stream_threads"));

            first.stop();
            second.replay(log(shop, 100), "--wait");
            assertThat(totals(second)).contains("scanmeter_recent_spend_usd{dashboard=\"d0\"} 100.0");
            await().atMost(MonitorProcess.PATIENCE)
                    .until(() -> second.ask("alerts")
                            .json()
                            .findValuesAsText("status")
                            .contains("withdrawn"));
            assertThat(second.ask("alerts").json().findValuesAsText("kind")).containsOnlyOnce("stale-metadata");

            assertThat(totals(first.start())).isEqualTo(totals(second));
        }
    }

    private static Path log(Shop shop, int firstId) {
        return shop.write(
                "runs.jsonl",
                IntStream.range(firstId, firstId + 100)
                        .mapToObj(id -> run("r" + id, "2026-10-01", "d" + id % 2, costing(1)))
                        .toArray(String[]::new));
    }

    private static List<String> totals(MonitorProcess monitor) throws Exception {
        return monitor.get("/metrics")
                .body()
                .lines()
                .filter(line -> line.matches("scanmeter_(day|recent|records).*"))
                .sorted()
                .toList();
    }
}
