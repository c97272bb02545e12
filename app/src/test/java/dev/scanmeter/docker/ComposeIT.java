package dev.scanmeter.docker;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.Needs;
import dev.scanmeter.report.Json;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Compose file, as Compose itself reads it. No engine is needed. */
class ComposeIT {
    private JsonNode services;

    @BeforeEach
    void read() throws Exception {
        Path program = Needs.program("docker-compose", "docker");
        List<String> compose =
                program.endsWith("docker") ? List.of(program.toString(), "compose") : List.of(program.toString());
        Process version = command(compose, "version")
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD)
                .start();
        Needs.that(version.waitFor() == 0, "Docker Compose is not installed");

        Process config = command(compose, "--file", ComposeFile.PATH.toString(), "config", "--format", "json")
                .start();
        services = Json.MAPPER.readTree(config.getInputStream().readAllBytes()).path("services");
        assertThat(config.getErrorStream()).as("Compose's warnings").hasContent("");
        assertThat(config.waitFor()).isZero();
    }

    @Test
    void shouldPublishEveryPortOnLoopbackOnly() {
        assertThat(all("ports")
                        .map(port -> port.path("host_ip").asText() + ":"
                                + port.path("published").asText()))
                .containsExactlyInAnyOrder(
                        "127.0.0.1:3000", "127.0.0.1:8642", "127.0.0.1:9090", "127.0.0.1:9092", "127.0.0.1:9093");
        assertThat(services.findValues("network_mode")).isEmpty();
    }

    @Test
    void shouldMountOnlyPathsThatExistAndNeverWriteToThem() {
        assertThat(all("volumes").filter(mount -> isOfType(mount, "bind")))
                .isNotEmpty()
                .allSatisfy(mount -> {
                    assertThat(Path.of(mount.path("source").asText())).exists().startsWith(ComposeFile.ROOT);
                    assertThat(mount.path("read_only").asBoolean()).isTrue();
                });
    }

    @ParameterizedTest
    @CsvSource({
        "scanmeter, /etc/scanmeter/scanmeter.yaml",
        "prometheus, /etc/prometheus/prometheus.yml",
        "alertmanager, /etc/alertmanager/alertmanager.yml",
        "grafana, /etc/grafana/dashboards/spend.json"
    })
    void shouldMountTheFileThatAServiceIsToldToRead(String name, Path file) {
        JsonNode service = services.required(name);

        assertThat(service.toString()).contains(file.toString());
        assertThat(service.path("volumes")).anySatisfy(mount -> {
            assertThat(Path.of(mount.path("target").asText())).isEqualTo(file.getParent());
            assertThat(Path.of(mount.path("source").asText()).resolve(file.getFileName()))
                    .isRegularFile();
        });
    }

    @Test
    void shouldGiveEveryLastingServiceAVolumeAndAHealthCheck() {
        assertThat(services.properties())
                .filteredOn(service -> !service.getKey().equals("replay"))
                .extracting(Map.Entry::getValue)
                .hasSize(5)
                .allMatch(service -> service.path("volumes").valueStream().anyMatch(mount -> isOfType(mount, "volume")))
                // The image that is built brings its own check.
                .allMatch(service ->
                        service.has("build") || service.path("healthcheck").has("test"));
    }

    @Test
    void shouldLetAnyoneViewGrafanaAndNobodyAdministerIt() {
        assertThat(Json.MAPPER.convertValue(services.at("/grafana/environment"), Map.class))
                .extracting(
                        "GF_AUTH_ANONYMOUS_ENABLED",
                        "GF_AUTH_ANONYMOUS_ORG_ROLE",
                        "GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION")
                .containsExactly("true", "Viewer", "true");
    }

    private Stream<JsonNode> all(String setting) {
        return services.valueStream().flatMap(service -> service.path(setting).valueStream());
    }

    private static boolean isOfType(JsonNode mount, String type) {
        return mount.path("type").asText().equals(type);
    }

    private static ProcessBuilder command(List<String> program, String... args) {
        List<String> words = new ArrayList<>(program);
        words.addAll(List.of(args));
        return new ProcessBuilder(words);
    }
}
