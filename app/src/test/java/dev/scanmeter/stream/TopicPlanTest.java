package dev.scanmeter.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.wire.Generation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.streams.TopologyDescription;
import org.junit.jupiter.api.Test;

class TopicPlanTest {
    @Test
    void shouldPlanJustTheInternalTopicsThatTheTopologyUses() {
        Configuration configuration = Configuration.defaults();
        TopologyDescription topology = MeterTopology.build(
                        configuration, Generation.FIRST, new PublishedTables(null), Optional::empty)
                .describe();
        List<String> used = topology.subtopologies().stream()
                .flatMap(stage -> stage.nodes().stream())
                .flatMap(TopicPlanTest::internalTopicsOf)
                .map(name -> "scanmeter-g1-" + name)
                .distinct()
                .toList();

        assertThat(TopicPlan.all(configuration, Generation.FIRST))
                .filteredOn(TopicPlan::internal)
                .extracting(TopicPlan::name)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(used);
    }

    /** A commit hook holds nothing, and so has no changelog. */
    private static Stream<String> internalTopicsOf(TopologyDescription.Node node) {
        if (node instanceof TopologyDescription.Processor processor) {
            return processor.stores().stream()
                    .filter(store -> !store.endsWith("-commit"))
                    .map(store -> store + "-changelog");
        }
        return node instanceof TopologyDescription.Source source
                ? source.topicSet().stream().filter(topic -> topic.endsWith("-repartition"))
                : Stream.empty();
    }
}
