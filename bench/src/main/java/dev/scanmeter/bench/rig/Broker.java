package dev.scanmeter.bench.rig;

import dev.scanmeter.stream.EmbeddedBroker;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** One Kafka node in a process of its own, on loopback. */
public final class Broker implements AutoCloseable {
    /** The same as Scanmeter's own producers have. */
    public static final Map<String, Object> BATCHING =
            Map.of("compression.type", "lz4", "batch.size", 256 * 1024, "linger.ms", 20);

    private static final int PARTITIONS = 4;

    private final String address;
    private final Child process;
    private final Admin admin;
    private int prefixes;

    public Broker(Rig rig) throws IOException, ExecutionException, InterruptedException {
        int port = EmbeddedBroker.freePort(EmbeddedBroker.LOOPBACK, 0);
        address = EmbeddedBroker.LOOPBACK + ":" + port;
        process = rig.scanmeter("broker", "--kafka-port", port, "--data-dir", rig.newDirectory());
        admin = Admin.create(Map.of("bootstrap.servers", address));
        admin.listTopics().names().get();
    }

    public String address() {
        return address;
    }

    public double cpuSeconds() {
        return process.cpuSeconds();
    }

    /** Deletes every topic, and returns a prefix for names that none has had. */
    public String clear() throws ExecutionException, InterruptedException {
        admin.deleteTopics(admin.listTopics().names().get()).all().get();
        return "bench" + ++prefixes;
    }

    public void create(String topic) throws ExecutionException, InterruptedException {
        admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                .all()
                .get();
    }

    public Producer<byte[], byte[]> newProducer(Map<String, Object> settings) {
        return newProducer(address, settings);
    }

    public static Producer<byte[], byte[]> newProducer(String address, Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", address);
        return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
    }

    public KafkaConsumer<byte[], byte[]> newReader(String topic) {
        return newReader(address, topic, 0, 1);
    }

    /** Reads what is committed, from the start, in every {@code step}th partition from the first given. */
    public static KafkaConsumer<byte[], byte[]> newReader(String address, String topic, int first, int step) {
        KafkaConsumer<byte[], byte[]> reader = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        address,
                        "isolation.level",
                        "read_committed",
                        "auto.offset.reset",
                        "earliest",
                        "max.poll.records",
                        5000),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        List<PartitionInfo> partitions = reader.partitionsFor(topic);
        // The broker answers that a topic is made a moment before it lists it.
        for (int tries = 0; partitions.isEmpty() && tries < 100; tries++) {
            LockSupport.parkNanos(100_000_000);
            partitions = reader.partitionsFor(topic);
        }
        reader.assign(partitions.stream()
                .filter(partition -> partition.partition() % step == first)
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList());
        return reader;
    }

    @Override
    public void close() {
        admin.close();
        process.close();
    }
}
