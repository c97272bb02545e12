package dev.scanmeter.stream;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.wire.CostedRecords;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Stamped;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A short tail of the costed topic. It is read only when someone asks, so it costs a monitor nothing otherwise. */
public final class LatestRuns implements AutoCloseable {
    private static final int FROM_A_PARTITION = 100;
    private static final int KEPT = 500;
    /** Runs that are sent this close together are shown in the order in which they finished. */
    private static final int MILLIS_SENT_TOGETHER = 2_000;

    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final Comparator<Seen> NEWEST_FIRST = Comparator.comparingLong(
                    (Seen seen) -> seen.sentAt() / MILLIS_SENT_TOGETHER)
            .thenComparingLong(seen -> seen.run().finishedAt())
            .reversed();

    private record Seen(long sentAt, CostedRun run) {}

    private final Cluster cluster;
    private final Generation generation;
    private final Map<TopicPartition, Long> positions = new HashMap<>();
    private final Map<String, Seen> seen = new HashMap<>();
    private @Nullable KafkaConsumer<byte[], byte[]> reader;

    public LatestRuns(Cluster cluster, Generation generation) {
        this.cluster = cluster;
        this.generation = generation;
    }

    /** The newest first. While the brokers are away, those last seen. */
    public synchronized List<CostedRun> get() {
        if (reader == null) {
            reader = cluster.newReader();
        }
        try {
            catchUp(reader);
        } catch (KafkaException away) {
            positions.clear();
        }
        List<Seen> newest =
                seen.values().stream().sorted(NEWEST_FIRST).limit(KEPT).toList();
        if (seen.size() > KEPT) {
            seen.values().removeIf(each -> NEWEST_FIRST.compare(each, newest.get(KEPT - 1)) > 0);
        }
        return newest.stream().map(Seen::run).toList();
    }

    @Override
    public synchronized void close() {
        if (reader != null) {
            reader.close();
        }
    }

    private void catchUp(KafkaConsumer<byte[], byte[]> consumer) {
        if (consumer.assignment().isEmpty()) {
            consumer.assign(Consumers.partitions(consumer.partitionsFor(cluster.nameOf(Topic.COSTED), PATIENCE)));
        }
        Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment(), PATIENCE);
        ends.forEach((partition, end) ->
                consumer.seek(partition, Math.max(positions.getOrDefault(partition, 0L), end - FROM_A_PARTITION)));
        Instant deadline = Instant.now().plus(PATIENCE);
        while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey(), PATIENCE) < end.getValue())
                && Instant.now().isBefore(deadline)) {
            consumer.poll(Duration.ofMillis(20)).forEach(this::note);
        }
        ends.keySet().forEach(partition -> positions.put(partition, consumer.position(partition, PATIENCE)));
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        Stamped<CostedRun> stamped = CostedRecords.read(record.value());
        CostedRun run = stamped.content();
        if (stamped.generation().equals(generation)) {
            seen.put(CostedRecords.keyOf(run), new Seen(record.timestamp(), run));
        }
    }
}
