package dev.scanmeter.docker;

import static dev.scanmeter.cli.MonitorProcess.PATIENCE;
import static dev.scanmeter.docker.ComposeFile.ROOT;
import static dev.scanmeter.docker.ComposeFile.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.dockerjava.api.model.Capability;
import com.github.dockerjava.api.model.HealthCheck;
import com.github.dockerjava.api.model.PortBinding;
import dev.scanmeter.Needs;
import dev.scanmeter.cli.Command;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.startupcheck.OneShotStartupCheckStrategy;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;

/** The image, built by the real Dockerfile from the packaged jar, and run with the Compose file's settings. */
class ImageIT {
    /** An engine that cannot pull is given a base image under this name. */
    private static final String LOCAL_BASE = "local/jre:17";

    private static final int PORT = 8642;
    private static final long ENDED_BY_SIGTERM = 143;

    private static String image;

    @BeforeAll
    static void build() throws IOException {
        Needs.that(DockerClientFactory.instance().isDockerAvailable(), "No Docker engine answers");
        String base = engineHolds(LOCAL_BASE)
                ? LOCAL_BASE
                : found("(?<=ARG BASE_IMAGE=).+", "app/Dockerfile").get(0);
        Path jar = Path.of(System.getProperty("scanmeter.jar"));
        ImageFromDockerfile build = new ImageFromDockerfile()
                .withDockerfilePath("app/Dockerfile")
                .withBuildArg("BASE_IMAGE", base)
                .withBuildArg("BUILD_IMAGE", base)
                .withBuildArg("BUILD_COMMAND", "true")
                .withFileFromPath("app/target/quick/scanmeter.jar", jar)
                .withFileFromPath("app/target/quick/lib", jar.resolveSibling("lib"));
        Stream.of("app/Dockerfile", "app/docker", "app/pom.xml", "pom.xml", "scanmeter", "data")
                .forEach(path -> build.withFileFromPath(path, ROOT.resolve(path)));
        image = build.get();
    }

    static Stream<Named<GenericContainer<?>>> brokers() {
        Named<GenericContainer<?>> own = Named.of("scanmeter broker", container("broker", "--listen", "kafka"));
        JsonNode service = ComposeFile.service("kafka");
        String apache = service.required("image").asText();
        if (!engineHolds(apache)) {
            return Stream.of(own);
        }
        GenericContainer<?> kafka = new GenericContainer<>(apache);
        service.required("environment").forEachEntry((name, value) -> kafka.addEnv(name, value.asText()));
        kafka.withCreateContainerCmdModifier(create -> create.withHealthcheck(new HealthCheck()
                .withTest(List.of(words(service.at("/healthcheck/test"))))
                .withInterval(Duration.ofSeconds(1).toNanos())
                .withStartPeriod(PATIENCE.toNanos())));
        return Stream.of(own, Named.of(apache, kafka));
    }

    @ParameterizedTest
    @MethodSource("brokers")
    void shouldBillOctoberAcrossThreeContainers(GenericContainer<?> broker) throws Exception {
        try (Network network = Network.newNetwork();
                broker;
                GenericContainer<?> monitor = service("scanmeter").withNetwork(network);
                GenericContainer<?> replay = service("replay").withNetwork(network)) {
            startHealthy(broker.withNetwork(network).withNetworkAliases("kafka"));
            startHealthy(
                    monitor.withFileSystemBind(ROOT.resolve("data").toString(), "/etc/scanmeter", BindMode.READ_ONLY)
                            .withExposedPorts(PORT)
                            .withCreateContainerCmdModifier(create ->
                                    create.getHostConfig().withPortBindings(PortBinding.parse("127.0.0.1::" + PORT))));
            replay.withStartupCheckStrategy(new OneShotStartupCheckStrategy().withTimeout(PATIENCE))
                    .start();

            assertThat(replay.getLogs()).contains("Sent 992 records", "The monitor has counted them.");
            assertBillsOctober(monitor);
            assertRunsJavaAsTheLauncherDoesButNotAsRoot(monitor);
            assertThat(monitor.execInContainer("ls", "/var/lib/scanmeter").getStdout())
                    .contains("instance", "state-");
            assertStopsOnSigterm(monitor);
            assertThat(monitor.getLogs()).doesNotContain("Exception", "ERROR");
            assertStopsOnSigterm(broker);
        }
    }

    @Test
    void shouldNotBeHealthyWhileTheMonitorOnlyListens() {
        // With no broker there, the monitor answers 503 on its port for as long as it waits for one.
        try (GenericContainer<?> monitor = container("serve", "--port=9000", "--bootstrap-server=127.0.0.1:19092")) {
            monitor.start();

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(monitor.execInContainer("scanmeter-health"))
                            .matches(check -> check.getStdout().contains("503") && check.getExitCode() == 1));
        }
    }

    private static void assertBillsOctober(GenericContainer<?> monitor) throws Exception {
        String url = "http://" + monitor.getHost() + ":" + monitor.getMappedPort(PORT);
        assertThat(Command.run("report", "--url", url).err()).contains("needs its token");
        Command report = new Command(
                0,
                monitor.execInContainer("scanmeter", "report", "--format", "json")
                        .getStdout(),
                "");
        assertThat(report.json().at("/total/runs").asInt()).isEqualTo(992);
        assertThat(report.column("cost").get("Store live ops")).isBetween(422.555, 422.565);
        assertThat(monitor.execInContainer("scanmeter", "report").getStdout())
                .containsPattern("Store live ops +775 .*\\$422\\.56");
        await().atMost(PATIENCE).untilAsserted(() -> {
            try (InputStream metrics = URI.create(url + "/metrics").toURL().openStream()) {
                double[] days = new String(metrics.readAllBytes(), StandardCharsets.UTF_8)
                        .lines()
                        .filter(line -> line.startsWith("scanmeter_day_spend_usd{dashboard=\"Store live ops\""))
                        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                        .toArray();
                assertThat(days).hasSize(31);
                assertThat(Arrays.stream(days).sum()).isBetween(422.555, 422.565);
            }
        });
    }

    private static void assertRunsJavaAsTheLauncherDoesButNotAsRoot(GenericContainer<?> monitor) throws Exception {
        assertThat(monitor.execInContainer("cat", "/proc/1/status").getStdout())
                .containsPattern("Name:\\s+java\n")
                .containsPattern("Uid:\\s+10001\\s");
        assertThat(monitor.execInContainer("cat", "/proc/1/cmdline").getStdout())
                .contains("-XX:+UseParallelGC", "-Dscanmeter.home=/opt/scanmeter")
                .as("the options for commands that end")
                .doesNotContain("Inline", "NewRatio");
    }

    /** A process that ignored the signal would be killed, and end with another status. */
    private static void assertStopsOnSigterm(GenericContainer<?> container) {
        container
                .getDockerClient()
                .stopContainerCmd(container.getContainerId())
                .withTimeout(60)
                .exec();
        assertThat(container.getCurrentContainerInfo().getState().getExitCodeLong())
                .isEqualTo(ENDED_BY_SIGTERM);
    }

    private static void startHealthy(GenericContainer<?> container) {
        container.waitingFor(Wait.forHealthcheck().withStartupTimeout(PATIENCE)).start();
    }

    private static GenericContainer<?> service(String name) {
        return container(words(ComposeFile.service(name).required("command")));
    }

    private static GenericContainer<?> container(String... command) {
        return new GenericContainer<>(image)
                .withCommand(command)
                .withCreateContainerCmdModifier(create -> create.getHostConfig().withCapDrop(Capability.ALL));
    }

    private static boolean engineHolds(String name) {
        return !DockerClientFactory.instance()
                .client()
                .listImagesCmd()
                .withReferenceFilter(name)
                .exec()
                .isEmpty();
    }

    private static List<String> found(String pattern, String file) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(ROOT.resolve(file)))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
