package dev.scanmeter.cli;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.scanmeter.Shop;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.wire.Topic;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class KafkaOptionTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void shouldRefuseAFeedFromEachOwnTopic(Topic topic) {
        String name = "scanmeter." + topic.shortName();

        assertThatThrownBy(() -> check("scanmeter", "topic: " + name)).hasMessageContaining("may not copy " + name);
    }

    @Test
    void shouldRefuseAnOwnTopicThroughAnAddressOfTheOwnCluster() {
        assertThatThrownBy(() -> check("team", "topic: team.runs, kafka: {bootstrap.servers: [c:9092, B:9092]}"))
                .hasMessageContaining("may not copy team.runs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            team | topic: scanmeter.runs
            scanmeter | topic: scanmeter.runs, kafka: {bootstrap.servers: other:9092}
            """)
    void shouldTakeAnotherInstallationsRuns(String prefix, String feed) {
        assertThatCode(() -> check(prefix, feed)).doesNotThrowAnyException();
    }

    private void check(String prefix, String feed) {
        Path file = new Shop(directory)
                .write("scanmeter.yaml", "topics: {prefix: " + prefix + "}", "feeds: [{name: a, " + feed + "}]");
        KafkaOption.refuseLoops(Configuration.load(file), "a:9092, b:9092");
    }
}
