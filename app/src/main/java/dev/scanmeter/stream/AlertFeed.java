package dev.scanmeter.stream;

import dev.scanmeter.budget.Alert;
import dev.scanmeter.wire.AlertRecords;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Stamped;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;

/**
 * Brings committed alerts to one receiver, at least once. Each receiver has its own consumer group on the topic's only
 * partition, so one instance sends to it, and it holds up no other. The group's offset never passes an alert that is
 * still owed, and is committed before the next one is tried, so a crash repeats one message at most.
 */
public final class AlertFeed implements AutoCloseable {
    private static final Duration IDLE = Duration.ofMillis(100);
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final long UNKNOWN = -1;
    /** They are stored with the group's offset, for which brokers allow 4 KiB by default. */
    private static final int DEBTS_KEPT = 100;

    private final TopicPartition alerts;
    private final Generation generation;
    private final Recipient recipient;
    private final Outbox outbox;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Thread thread;
    private long committed = UNKNOWN;
    private volatile boolean stopping;

    /**
     * Starts it.
     *
     * @param instance a name for this instance that stays the same through restarts
     */
    public AlertFeed(
            Cluster cluster,
            Generation generation,
            String instance,
            Recipient recipient,
            Consumer<Throwable> onFailure) {
        alerts = cluster.onlyPartition(Topic.ALERTS);
        this.generation = generation;
        this.recipient = recipient;
        outbox = new Outbox(recipient, InstantSource.system());
        String group = Groups.ofReceiver(cluster, generation, recipient.name());
        consumer = Consumers.member(group, instance, settings(cluster), "earliest");
        thread = new Thread(this::run, group);
        thread.setUncaughtExceptionHandler((unused, failure) -> onFailure.accept(failure));
        thread.start();
    }

    /** The age of the oldest alert that this instance has yet to deliver, else zero. */
    public Duration waiting() {
        return outbox.oldest()
                .map(entry -> Duration.between(entry.alert().raisedAt(), Instant.now()))
                .filter(age -> !age.isNegative())
                .orElse(Duration.ZERO);
    }

    /** Asks it to stop after the request in hand, and returns at once. */
    public void stop() {
        stopping = true;
    }

    /** Stops it, and hands the receiver to another instance. */
    @Override
    public void close() {
        stop();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Map<String, Object> settings(Cluster cluster) {
        Map<String, Object> settings = new HashMap<>(cluster.settings());
        settings.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 500);
        // With this, a member gives the partition up before a rebalance, and so never sends during one.
        settings.put(ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG, RangeAssignor.class.getName());
        return settings;
    }

    private void run() {
        try {
            consumer.subscribe(Set.of(alerts.topic()), new Rereading());
            while (!stopping) {
                try {
                    step();
                } catch (RetriableException | CommitFailedException | RebalanceInProgressException unsettled) {
                    Cluster.pause(IDLE);
                }
            }
        } finally {
            Consumers.leave(consumer);
        }
    }

    private void step() {
        if (consumer.assignment().isEmpty()) {
            consumer.poll(IDLE);
            return;
        }
        if (committed == UNKNOWN) {
            takeOver();
        }
        if (outbox.isFull()) {
            consumer.pause(Set.of(alerts));
        } else {
            consumer.resume(Set.of(alerts));
        }
        Iterable<ConsumerRecord<byte[], byte[]>> records =
                consumer.poll(outbox.isDue() && hasReadEnough() ? Duration.ZERO : IDLE);
        if (committed == UNKNOWN) {
            return;
        }
        records.forEach(this::take);
        if (hasReadEnough()) {
            commit();
            outbox.tryNext();
            commit();
            recipient.keepUp();
        }
    }

    /** Reading ahead first finds the withdrawals of alerts that are waiting. */
    private boolean hasReadEnough() {
        return outbox.isFull() || consumer.currentLag(alerts).orElse(1) <= 0;
    }

    private void takeOver() {
        OffsetAndMetadata stored = consumer.committed(Set.of(alerts), PATIENCE).get(alerts);
        long next = stored == null ? 0 : stored.offset();
        long since = Instant.now().minus(recipient.memory()).toEpochMilli();
        OffsetAndTimestamp remembered =
                consumer.offsetsForTimes(Map.of(alerts, since), PATIENCE).get(alerts);
        consumer.seek(alerts, remembered == null ? next : Math.min(next, remembered.offset()));
        if (stored != null && !stored.metadata().isEmpty()) {
            outbox.inherit(List.of(stored.metadata().split(" ")));
        }
        committed = next;
    }

    private void take(ConsumerRecord<byte[], byte[]> record) {
        Stamped<Alert> alert = AlertRecords.read(record.value());
        if (!alert.generation().equals(generation)) {
            return;
        }
        if (record.offset() < committed) {
            outbox.recall(alert.content());
        } else {
            outbox.add(record.offset(), alert.content());
        }
    }

    private void commit() {
        long next = outbox.oldest().map(Outbox.Entry::offset).orElseGet(() -> consumer.position(alerts, PATIENCE));
        if (next > committed) {
            List<String> debts = outbox.debts();
            String metadata = String.join(" ", debts.subList(Math.max(0, debts.size() - DEBTS_KEPT), debts.size()));
            consumer.commitSync(Map.of(alerts, new OffsetAndMetadata(next, metadata)), PATIENCE);
            committed = next;
        }
    }

    /** After any rebalance, all is read again from the group's offset. */
    private final class Rereading implements ConsumerRebalanceListener {
        @Override
        public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
            committed = UNKNOWN;
            outbox.clear();
        }

        @Override
        public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
            consumer.pause(partitions);
        }
    }
}
