package dev.scanmeter.stream;

import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** Reads what a topic held when it was opened: all of it, or single records. A topic that does not exist is empty. */
final class TopicReader implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    /** Where a record is. */
    record Position(int partition, long offset) {
        static Position of(ConsumerRecord<?, ?> record) {
            return new Position(record.partition(), record.offset());
        }
    }

    private final String topic;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<TopicPartition, Long> ends;
    private Map<Position, ConsumerRecord<byte[], byte[]>> lastFetched = Map.of();

    TopicReader(Cluster cluster, Topic topic) {
        this.topic = cluster.nameOf(topic);
        consumer = cluster.newReader();
        ends = consumer.endOffsets(Consumers.partitions(consumer.partitionsFor(this.topic)));
    }

    void forEach(Consumer<ConsumerRecord<byte[], byte[]>> visitor) {
        ends.forEach((partition, end) -> {
            consumer.assign(List.of(partition));
            consumer.seekToBeginning(List.of(partition));
            while (consumer.position(partition) < end) {
                next(partition, end).forEach(visitor);
            }
        });
    }

    /** Empty if the record has expired. It is quickest when asked for each partition's records in order. */
    Optional<byte[]> valueAt(Position position) {
        TopicPartition partition = new TopicPartition(topic, position.partition());
        long end = ends.getOrDefault(partition, 0L);
        if (position.offset() < end && !lastFetched.containsKey(position)) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, position.offset());
            lastFetched = next(partition, end).stream().collect(Collectors.toMap(Position::of, Function.identity()));
        }
        return Optional.ofNullable(lastFetched.get(position)).map(ConsumerRecord::value);
    }

    @Override
    public void close() {
        consumer.close();
    }

    /** Empty only at the end. */
    private List<ConsumerRecord<byte[], byte[]>> next(TopicPartition partition, long end) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (consumer.position(partition) < end) {
            List<ConsumerRecord<byte[], byte[]>> records =
                    consumer.poll(Duration.ofMillis(200)).records(partition);
            if (!records.isEmpty()) {
                return records.stream().filter(record -> record.offset() < end).toList();
            }
            if (Instant.now().isAfter(deadline)) {
                throw new InputException(
                        "Kafka gave nothing of " + partition + " within " + PATIENCE.toSeconds() + " s.");
            }
        }
        return List.of();
    }
}
