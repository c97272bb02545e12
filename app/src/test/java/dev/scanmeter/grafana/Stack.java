package dev.scanmeter.grafana;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.Needs;
import dev.scanmeter.cli.MonitorProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Real Prometheus and Alertmanager on loopback, with our own files. Only addresses and intervals are replaced. */
final class Stack implements AutoCloseable {
    final String prometheus = "127.0.0.1:" + MonitorProcess.freePort();
    final String alertmanager = "127.0.0.1:" + MonitorProcess.freePort();

    private final Path directory;
    private final Path prometheusProgram = Needs.program("prometheus");
    private final Path alertmanagerProgram = Needs.program("prometheus-alertmanager", "alertmanager");
    private final List<Process> processes = new ArrayList<>();

    Stack(Path directory) {
        this.directory = directory;
    }

    /** Scrapes the monitor under two names, which is what two instances look like. */
    void start(int monitorPort, int mailPort) throws IOException {
        copy("prometheus/rules.yml", Map.of());
        Path scraping = copy(
                "prometheus/prometheus.yml",
                Map.of(
                        "alertmanager:9093",
                        alertmanager,
                        "\"scanmeter:8642\"",
                        "\"127.0.0.1:%d\", \"localhost:%d\"".formatted(monitorPort, monitorPort),
                        "_interval: 5s",
                        "_interval: 2s"));
        Path routing = copy(
                "alertmanager/alertmanager.yml",
                Map.of(
                        "  receiver: nobody", "  receiver: email",
                        "smtp.example.com:587", "127.0.0.1:" + mailPort,
                        "require_tls: true", "require_tls: false"));
        run(
                alertmanagerProgram,
                routing,
                alertmanager,
                "--storage.path=" + directory.resolve("am"),
                "--cluster.listen-address=");
        run(prometheusProgram, scraping, prometheus, "--storage.tsdb.path=" + directory.resolve("tsdb"));
    }

    @Override
    public void close() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }

    private Path copy(String file, Map<String, String> replacements) throws IOException {
        String text = Files.readString(Programs.GRAFANA.resolve(file));
        for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            assertThat(text).contains(replacement.getKey());
            text = text.replace(replacement.getKey(), replacement.getValue());
        }
        return Files.writeString(directory.resolve(Path.of(file).getFileName()), text);
    }

    private void run(Path program, Path config, String address, String... flags) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(program.toString(), "--config.file=" + config, "--web.listen-address=" + address));
        command.addAll(List.of(flags));
        processes.add(new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(
                        directory.resolve(program.getFileName() + ".log").toFile())
                .start());
    }
}
