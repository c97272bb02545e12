package dev.scanmeter.stream;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.TopicSettings;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.apache.kafka.common.config.TopicConfig;

/** A topic as it is to be created, by Scanmeter or by an administrator. */
public record TopicPlan(String name, boolean internal, int partitions, int copies, Map<String, String> config) {
    static final int USUAL_COPIES = 3;

    private static final String CHANGELOG = "-changelog";
    private static final String REPARTITION = "-repartition";

    /** Streams deletes what has been read, and can delete only whole segments. */
    private static final int REPARTITION_SEGMENT_BYTES = 50 * 1024 * 1024;

    public TopicPlan {
        config = new TreeMap<>(config);
    }

    /** The public topics, then one generation's internal ones. It needs no broker. */
    public static List<TopicPlan> all(Configuration configuration, Generation generation) {
        TopicSettings settings = configuration.topics();
        int copies = settings.replicationFactor().orElse(USUAL_COPIES);
        List<TopicPlan> plans = new ArrayList<>();
        Arrays.stream(Topic.values())
                .forEach(topic -> plans.add(of(topic, settings, configuration.retentionDays(), copies)));
        Prefix prefix = new Prefix(settings.prefix());
        String ledger = prefix.applicationId(generation) + "-" + LedgerTask.STORE + "-";
        MeterTopology.internalTopics(prefix, generation).stream()
                .map(name -> internal(name, name.startsWith(ledger) ? 1 : MeterTopology.COUNT_PARTITIONS, copies))
                .sorted(Comparator.comparingInt(TopicPlan::partitions).reversed())
                .forEach(plans::add);
        return List.copyOf(plans);
    }

    static TopicPlan of(Topic topic, TopicSettings settings, OptionalInt retentionDays, int copies) {
        Topic.Settings usual = topic.settings();
        Map<String, String> config = new TreeMap<>(usual.config());
        config.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(inSync(copies)));
        if (usual.expires() && retentionDays.isPresent()) {
            config.put(
                    TopicConfig.RETENTION_MS_CONFIG,
                    Long.toString(Duration.ofDays(retentionDays.getAsInt()).toMillis()));
        }
        int partitions = topic == Topic.RUNS ? settings.partitions().orElse(usual.partitions()) : usual.partitions();
        return new TopicPlan(new Prefix(settings.prefix()).nameOf(topic), false, partitions, copies, config);
    }

    /** With the settings that Streams gives a topic of that name. */
    static TopicPlan internal(String name, int partitions, int copies) {
        Map<String, String> config = new TreeMap<>();
        config.put(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG, Integer.toString(inSync(copies)));
        config.put(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(Topic.MAX_MESSAGE_BYTES));
        config.put(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "CreateTime");
        if (name.endsWith(CHANGELOG)) {
            config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
        } else {
            config.put(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE);
            config.put(TopicConfig.RETENTION_MS_CONFIG, "-1");
            config.put(TopicConfig.RETENTION_BYTES_CONFIG, "-1");
            config.put(TopicConfig.SEGMENT_BYTES_CONFIG, Integer.toString(REPARTITION_SEGMENT_BYTES));
        }
        return new TopicPlan(name, true, partitions, copies, config);
    }

    /** Whether it is an internal topic of any of a prefix's generations. */
    static boolean isInternal(String name, Prefix prefix) {
        String start = Grant.generations(prefix);
        return name.startsWith(start)
                && name.substring(start.length()).matches("\\d+-.+(" + CHANGELOG + "|" + REPARTITION + ")");
    }

    /** A majority, except that writes go on when one of two copies is down. */
    static int inSync(int copies) {
        return copies < USUAL_COPIES ? 1 : copies / 2 + 1;
    }
}
