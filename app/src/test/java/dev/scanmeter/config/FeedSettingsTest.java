package dev.scanmeter.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FeedSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    name: a | exactly one of topic and command
                    name: a, topic: t, command: [x] | exactly one of topic and command
                    name: a b, topic: t | letters, digits
                    name: a, topic: a b | the name of one topic
                    name: a, topic: t, every: 5m | unknown key every
                    name: a, topic: t, kafka: {client.id: x} | needs bootstrap.servers
                    name: a, command: "x {since} {until}" | must be a list
                    name: a, command: [x, "{since}"] | both {since} and {until}
                    name: a, command: [x, "{since}{until}{query}"] | has no query
                    name: a, command: [x], query: absent.sql | no such file
                    name: a, command: [bq, query, "{since}{until}"] | only 100 rows
                    name: a, command: [x, "{since}{until}"], every: 0s | at least 1s
                    """)
    void shouldNameTheMistakeAndItsLine(String feed, String problem, @TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("c.yaml"), "feeds:\n  - {" + feed + "}");
        assertThatThrownBy(() -> Configuration.load(file)).hasMessageContainingAll("line 2", problem);
    }
}
