package dev.scanmeter.stream;

import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.Generation;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far the monitor has come, as any client of the cluster can tell from its committed offsets. */
public final class Progress implements AutoCloseable {
    private static final Duration WITHOUT_A_MONITOR = Duration.ofSeconds(20);
    private static final Duration INTERVAL = Duration.ofMillis(25);

    private final Cluster cluster;
    private final Generation generation;
    private final String group;
    private final List<String> inputs;
    private final Consumer<byte[], byte[]> reader;
    private final Map<TopicPartition, Long> recordsSeen = new HashMap<>();

    Progress(Cluster cluster, Generation generation) {
        this.cluster = cluster;
        this.generation = generation;
        group = cluster.prefix().applicationId(generation);
        inputs = MeterTopology.inputs(cluster.prefix(), generation);
        reader = cluster.newReader();
    }

    /** Returns once every run sent so far is in the current generation's committed totals. Fails if no monitor is running. */
    public static void awaitCounted(Cluster cluster) {
        try (Control control = new Control(cluster)) {
            boolean counted = false;
            while (!counted) {
                try (Progress progress =
                        new Progress(cluster, control.read().current().generation())) {
                    counted = progress.awaitEachStage(() -> Optional.of(control.read()));
                }
            }
        }
    }

    /** The same for one generation, current or not. */
    public static void awaitCounted(Cluster cluster, Generation generation) {
        try (Progress progress = new Progress(cluster, generation)) {
            progress.awaitEachStage(Optional::empty);
        }
    }

    /** False if the roster shows that another generation has taken over meanwhile. */
    private boolean awaitEachStage(Supplier<Optional<Roster>> roster) {
        for (String topic : inputs) {
            if (!await(() -> !partitionsOf(topic).isEmpty(), roster)) {
                return false;
            }
            Map<TopicPartition, Long> ends = Topics.ends(cluster, partitionsOf(topic), WITHOUT_A_MONITOR);
            if (!await(() -> waiting(ends).isEmpty(), roster)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() {
        reader.wakeup();
        synchronized (this) {
            reader.close();
        }
    }

    /** Where the runs topic and the topics between the stages end now. */
    Map<TopicPartition, Long> ends() {
        return Topics.ends(
                cluster,
                inputs.stream().flatMap(topic -> partitionsOf(topic).stream()).toList(),
                WITHOUT_A_MONITOR);
    }

    /** The partitions that have records before these ends still to be processed, and about how many. */
    Map<TopicPartition, Long> waiting(Map<TopicPartition, Long> ends) {
        Map<TopicPartition, OffsetAndMetadata> committed = Groups.offsetsOf(cluster, group);
        Map<TopicPartition, Long> waiting = new HashMap<>();
        ends.forEach((partition, end) -> {
            OffsetAndMetadata offset = committed.get(partition);
            long done = offset == null ? 0 : offset.offset();
            if (done < end && !holdsNothing(partition, done, end)) {
                waiting.put(partition, end - done);
            }
        });
        return waiting;
    }

    private synchronized List<TopicPartition> partitionsOf(String topic) {
        return Consumers.partitions(reader.partitionsFor(topic));
    }

    /** A committed offset can stay short of the end where only transactions' markers and aborted records remain. */
    private synchronized boolean holdsNothing(TopicPartition partition, long from, long end) {
        long seen = recordsSeen.getOrDefault(partition, -1L);
        if (from <= seen && seen < end) {
            return false;
        }
        reader.assign(List.of(partition));
        reader.seek(partition, from);
        List<Long> offsets = reader.poll(Duration.ofMillis(150)).records(partition).stream()
                .map(ConsumerRecord::offset)
                .filter(offset -> offset < end)
                .toList();
        offsets.forEach(offset -> recordsSeen.put(partition, offset));
        return offsets.isEmpty() && reader.position(partition) >= end;
    }

    private boolean await(BooleanSupplier condition, Supplier<Optional<Roster>> roster) {
        Instant lastSeen = Instant.now();
        while (!condition.getAsBoolean()) {
            boolean running = !Groups.membersOf(cluster, generation).isEmpty();
            Optional<Roster> known = running ? Optional.empty() : roster.get();
            if (known.filter(now -> !now.current().generation().equals(generation))
                    .isPresent()) {
                return false;
            }
            if (running || known.filter(Roster::isHeld).isPresent()) {
                lastSeen = Instant.now();
            } else if (Instant.now().isAfter(lastSeen.plus(WITHOUT_A_MONITOR))) {
                throw new InputException("No monitor is reading from " + cluster.address()
                        + ": the runs are kept, and 'scanmeter serve' will count them.");
            }
            Cluster.pause(INTERVAL);
        }
        return true;
    }
}
