package dev.scanmeter.stream;

import dev.scanmeter.config.TopicSettings;
import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.StreamsConfig;

/** A Kafka cluster that has answered, and the clients for it. */
public final class Cluster implements AutoCloseable {
    /** Settings for throughput, which the user's own override. */
    static final Map<String, Object> PRODUCER_TUNING = Map.of(
            ProducerConfig.COMPRESSION_TYPE_CONFIG,
            "lz4",
            ProducerConfig.BATCH_SIZE_CONFIG,
            256 * 1024,
            ProducerConfig.LINGER_MS_CONFIG,
            20,
            ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
            Topic.MAX_MESSAGE_BYTES);

    private static final int ANSWER_SECONDS = 10;

    private final Map<String, String> settings;
    private final Prefix prefix;
    private final TopicSettings topics;
    private final Admin admin;
    private final int copies;

    /** Connects, or says within seconds why it cannot. The settings are any that Kafka's clients take. */
    public Cluster(Map<String, String> settings, TopicSettings topics) {
        this.topics = topics;
        prefix = new Prefix(topics.prefix());
        this.settings = Map.copyOf(settings);
        admin = created(() -> Admin.create(new HashMap<String, Object>(settings)));
        try {
            int brokers = await(admin.describeCluster(new DescribeClusterOptions().timeoutMs(ANSWER_SECONDS * 1000))
                            .nodes())
                    .size();
            copies = topics.replicationFactor().orElse(Math.min(TopicPlan.USUAL_COPIES, brokers));
        } catch (KafkaException e) {
            close();
            throw e instanceof TimeoutException
                    ? new InputException(
                            "No Kafka broker answered at " + address() + " within " + ANSWER_SECONDS
                                    + " s: check the address and any TLS or SASL settings, or start one with 'scanmeter serve'.",
                            e)
                    : explained(e);
        }
    }

    public String address() {
        return settings.getOrDefault(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "");
    }

    public String nameOf(Topic topic) {
        return prefix.nameOf(topic);
    }

    Prefix prefix() {
        return prefix;
    }

    TopicPartition onlyPartition(Topic topic) {
        return new TopicPartition(nameOf(topic), 0);
    }

    /** A client's failure as one sentence for the user. */
    public InputException explained(KafkaException failure) {
        return new InputException(KafkaFailures.sentence(address(), failure), failure);
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    /** The user's own, and those that give Streams' internal topics as many copies as the public ones. */
    Map<String, String> settings() {
        Map<String, String> all = new HashMap<>(settings);
        if (all.putIfAbsent(StreamsConfig.REPLICATION_FACTOR_CONFIG, Integer.toString(copies)) == null) {
            all.putIfAbsent(
                    StreamsConfig.topicPrefix(TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG),
                    Integer.toString(TopicPlan.inSync(copies)));
        }
        return all;
    }

    TopicSettings topics() {
        return topics;
    }

    /** How many a new topic gets. */
    int copies() {
        return copies;
    }

    Admin admin() {
        return admin;
    }

    /** Its sends are acknowledged by all replicas, and stay in order. */
    Producer<byte[], byte[]> newProducer(Map<String, Object> more) {
        Map<String, Object> config = new HashMap<>(PRODUCER_TUNING);
        config.putAll(settings);
        config.putAll(Map.of(ProducerConfig.ACKS_CONFIG, "all", ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true));
        config.putAll(more);
        return created(() -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    /** It is in no group, and sees only what is committed. */
    KafkaConsumer<byte[], byte[]> newReader() {
        Map<String, Object> config = new HashMap<>(
                Map.of(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10_000, ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 100));
        config.putAll(settings);
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        return created(() -> Consumers.open(config, "earliest"));
    }

    /** Throws the request's own failure. */
    static <T> T await(Future<T> request) {
        try {
            return request.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private <T> T created(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            throw explained(e);
        }
    }
}
