package dev.scanmeter.stream;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Kafka's consumers, as the guarantees need them: they see only what is committed, and commit only when told to. */
final class Consumers {
    private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(5);

    private Consumers() {}

    /** @param reset where it reads from when it has no valid offset */
    static KafkaConsumer<byte[], byte[]> open(Map<String, Object> given, String reset) {
        Map<String, Object> settings = new HashMap<>(given);
        settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, reset);
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** One that takes its own place in the group again after a restart. */
    static KafkaConsumer<byte[], byte[]> member(
            String group, String instance, Map<String, Object> given, String reset) {
        Map<String, Object> settings = new HashMap<>(given);
        settings.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, group);
        settings.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, instance);
        settings.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
        return open(settings, reset);
    }

    /** Closes a member, and hands its partitions to the others at once. */
    static void leave(Consumer<?, ?> member) {
        member.close(CloseOptions.timeout(TIME_TO_LEAVE)
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    }

    static List<TopicPartition> partitions(List<PartitionInfo> described) {
        return described.stream()
                .map(each -> new TopicPartition(each.topic(), each.partition()))
                .toList();
    }

    static long endOf(Consumer<?, ?> reader, TopicPartition partition) {
        return reader.endOffsets(List.of(partition)).values().iterator().next();
    }
}
