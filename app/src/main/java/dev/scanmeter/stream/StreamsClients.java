package dev.scanmeter.stream;

import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/** Kafka's own clients, which spare Streams its bookkeeping on the two topics that have a record for every run. */
record StreamsClients(Prefix names) implements KafkaClientSupplier {
    /** It gives the runs in {@link Bundle}s. */
    @Override
    public Consumer<byte[], byte[]> getConsumer(Map<String, Object> settings) {
        Bundler bundler = new Bundler(names.nameOf(Topic.RUNS), System::nanoTime);
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer()) {
            @Override
            public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
                return bundler.bundled(() -> super.poll(timeout));
            }
        };
    }

    /** Of costed records, it reports only failures: Streams uses the successes for nothing but a metric. */
    @Override
    public Producer<byte[], byte[]> getProducer(Map<String, Object> settings) {
        String costed = names.nameOf(Topic.COSTED);
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer()) {
            @Override
            public Future<RecordMetadata> send(ProducerRecord<byte[], byte[]> record, Callback callback) {
                return super.send(record, record.topic().equals(costed) ? onFailure(callback) : callback);
            }
        };
    }

    @Override
    public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> settings) {
        return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> settings) {
        return getRestoreConsumer(settings);
    }

    @Override
    public Admin getAdmin(Map<String, Object> settings) {
        return Admin.create(settings);
    }

    private static Callback onFailure(Callback callback) {
        return (place, failure) -> {
            if (failure != null) {
                callback.onCompletion(place, failure);
            }
        };
    }
}
