package dev.scanmeter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigOptionTest {
    /** No file exists, so the command ends at once, and names the one that it chose. */
    @ParameterizedTest
    @CsvSource({
        "tables --config early.yaml publish, early.yaml",
        "rejects --config early.yaml resend, early.yaml",
        "alerts --config early.yaml test, early.yaml",
        "alerts --config early.yaml test --config late.yaml, late.yaml",
        "tables publish, environment.yaml"
    })
    void shouldTakeTheLastFileTypedOverTheEnvironments(String words, String chosen, @TempDir Path directory)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Scanmeter.class.getName()));
        command.addAll(List.of(words.split(" ", -1)));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().put("SCANMETER_CONFIG", "environment.yaml");

        Process process = builder.start();

        assertThat(new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains(chosen);
        assertThat(process.waitFor()).isEqualTo(Scanmeter.WRONG_INPUT);
    }
}
