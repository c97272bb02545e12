package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.FeedSettings;
import dev.scanmeter.config.TopicFeedSettings;
import dev.scanmeter.model.InputException;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.EmbeddedBroker;
import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Which Kafka cluster to use. */
final class KafkaOption {
    static final int EMBEDDED_PORT = 19092;
    private static final String NAME = "--bootstrap-server";

    @Spec
    private CommandSpec command;

    @Option(
            names = NAME,
            paramLabel = "HOST:PORT",
            description = "The Kafka cluster (default: 'kafka:' in the configuration, else the one inside 'serve').")
    private @Nullable String address;

    /** The cluster that the user named, if any. */
    Optional<String> address(Configuration configuration) {
        return Optional.ofNullable(TypedOptions.last(command, NAME, address))
                .or(() -> Optional.ofNullable(configuration.kafka().get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG)));
    }

    Cluster connect(Configuration configuration) {
        return connect(configuration, address(configuration).orElse(EmbeddedBroker.LOOPBACK + ":" + EMBEDDED_PORT));
    }

    static Cluster connect(Configuration configuration, String address) {
        refuseLoops(configuration, address);
        Map<String, String> settings = new HashMap<>(configuration.kafka());
        settings.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, address);
        return new Cluster(settings, configuration.topics());
    }

    static void refuseLoops(Configuration configuration, String address) {
        Prefix prefix = new Prefix(configuration.topics().prefix());
        for (FeedSettings feed : configuration.feeds()) {
            if (feed instanceof TopicFeedSettings copy
                    && isOn(address, copy)
                    && Arrays.stream(Topic.values()).map(prefix::nameOf).anyMatch(copy.topic()::equals)) {
                throw new InputException("The feed " + feed.name() + " may not copy " + copy.topic()
                        + ", which is the monitor's own topic.");
            }
        }
    }

    private static boolean isOn(String address, TopicFeedSettings feed) {
        String own = feed.kafka()
                .map(settings -> settings.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG))
                .orElse(address);
        return !Collections.disjoint(brokers(own), brokers(address));
    }

    private static List<String> brokers(String addresses) {
        return List.of(addresses.strip().toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1));
    }
}
