package dev.scanmeter.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.wire.ControlRecords;
import dev.scanmeter.wire.ControlRecords.Build;
import dev.scanmeter.wire.ControlRecords.Entry;
import dev.scanmeter.wire.ControlRecords.Instance;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Message;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads and writes the control topic, from one thread at a time. */
public final class Control implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final TopicPartition partition;
    private final KafkaConsumer<byte[], byte[]> reader;
    private final Map<String, Entry> entries = new TreeMap<>();
    private @Nullable Producer<byte[], byte[]> producer;

    public Control(Cluster cluster) {
        this.cluster = cluster;
        partition = cluster.onlyPartition(Topic.CONTROL);
        reader = cluster.newReader();
    }

    /** All that is committed. With no topic yet, the first generation is current. */
    public Roster read() {
        if (reader.assignment().isEmpty()
                && !reader.partitionsFor(partition.topic()).isEmpty()) {
            reader.assign(List.of(partition));
        }
        if (!reader.assignment().isEmpty()) {
            WholeLog.readTo(reader, partition, Consumers.endOf(reader, partition), this::note);
        }
        return new Roster(all(Build.class), all(Instance.class));
    }

    public void write(Entry entry) {
        Message message = ControlRecords.write(entry);
        Cluster.await(producer().send(new ProducerRecord<>(partition.topic(), message.key(), message.value())));
    }

    /** Does not wait for the brokers: a record that stays behind misleads nobody for long. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void remove(Entry entry) {
        producer().send(new ProducerRecord<>(partition.topic(), entry.key().getBytes(UTF_8), null));
    }

    /** Those of these instances that are processing a generation's runs now, as its group shows. */
    public List<Instance> processing(List<Instance> instances, Generation generation) {
        if (instances.isEmpty()) {
            return instances;
        }
        List<String> members = Groups.membersOf(cluster, generation);
        return instances.stream()
                .filter(instance -> members.stream().anyMatch(member -> member.startsWith(instance.name())))
                .toList();
    }

    /** From any thread: makes a read that waits for the brokers throw. */
    public void wakeUp() {
        reader.wakeup();
    }

    @Override
    public void close() {
        if (producer != null) {
            producer.close(Duration.ofSeconds(1));
        }
        reader.close();
    }

    private Producer<byte[], byte[]> producer() {
        if (producer == null) {
            producer = cluster.newProducer(Map.of(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE.toMillis()));
        }
        return producer;
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        String key = new String(record.key(), UTF_8);
        if (record.value() == null) {
            entries.remove(key);
        } else {
            entries.put(key, ControlRecords.read(record.value()));
        }
    }

    private <T> List<T> all(Class<T> kind) {
        return entries.values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }
}
