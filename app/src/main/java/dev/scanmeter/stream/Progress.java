package dev.scanmeter.stream;

import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.Generation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** How far the monitor has come, as any client of the cluster can tell from its committed offsets. */
public final class Progress {
    private static final Duration WITHOUT_A_MONITOR = Duration.ofSeconds(20);
    private static final Duration INTERVAL = Duration.ofMillis(25);

    private static final int NEAR_THE_END = 10_000;

    private final Cluster cluster;
    private final String group;
    private final List<String> inputs;

    public Progress(Cluster cluster, Generation generation) {
        this.cluster = cluster;
        group = generation.applicationId();
        inputs = MeterTopology.inputs(generation);
    }

    /** Returns once every run sent so far is in the committed totals. Fails if no monitor is running. */
    public void awaitCounted() {
        try (Consumer<byte[], byte[]> reader = cluster.newReader()) {
            for (String topic : inputs) {
                await(() -> !reader.partitionsFor(topic).isEmpty());
                List<TopicPartition> partitions = reader.partitionsFor(topic).stream()
                        .map(partition -> new TopicPartition(topic, partition.partition()))
                        .toList();
                Topics.ends(cluster, partitions, WITHOUT_A_MONITOR)
                        .forEach((partition, end) -> await(() -> isDone(reader, partition, end)));
            }
        }
    }

    private void await(BooleanSupplier condition) {
        Instant lastSeen = Instant.now();
        while (!condition.getAsBoolean()) {
            if (hasMembers()) {
                lastSeen = Instant.now();
            } else if (Instant.now().isAfter(lastSeen.plus(WITHOUT_A_MONITOR))) {
                throw new InputException("No monitor is reading from " + cluster.address()
                        + ": the runs are kept, and 'scanmeter serve' will count them.");
            }
            Cluster.pause(INTERVAL);
        }
    }

    /** A committed offset can stay short of the end where only transactions' markers and aborted records remain. */
    private boolean isDone(Consumer<byte[], byte[]> reader, TopicPartition partition, long end) {
        long committed = offsetOf(partition, committed());
        if (committed >= end) {
            return true;
        }
        if (end - committed > NEAR_THE_END) {
            return false;
        }
        reader.assign(List.of(partition));
        reader.seek(partition, committed);
        return reader.poll(Duration.ofMillis(150)).records(partition).stream()
                        .noneMatch(record -> record.offset() < end)
                && reader.position(partition) >= end;
    }

    private Map<TopicPartition, OffsetAndMetadata> committed() {
        return Cluster.await(cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    private static long offsetOf(TopicPartition partition, Map<TopicPartition, OffsetAndMetadata> committed) {
        OffsetAndMetadata offset = committed.get(partition);
        return offset == null ? 0 : offset.offset();
    }

    private boolean hasMembers() {
        try {
            return Cluster.await(cluster.admin()
                            .describeConsumerGroups(List.of(group))
                            .all())
                    .values()
                    .stream()
                    .anyMatch(description -> !description.members().isEmpty());
        } catch (GroupIdNotFoundException neverStarted) {
            return false;
        }
    }
}
