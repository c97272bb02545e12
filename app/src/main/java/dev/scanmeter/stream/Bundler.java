package dev.scanmeter.stream;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/**
 * Puts one consumer's runs in {@link Bundle}s. Streams commits only between two of them, and one that outlasted its
 * transaction would be tried for ever. So bundles start at one record, and go back to it whenever the work is slow.
 */
final class Bundler {
    private static final int MOST_RECORDS = 256;
    private static final int MOST_BYTES = 64 * 1024;
    private static final long SLOW_NANOS = Duration.ofSeconds(5).toNanos();

    private final String topic;
    private final LongSupplier nanoTime;
    private int size = 1;
    private boolean gaveRuns;
    private long gaveAt;

    Bundler(String topic, LongSupplier nanoTime) {
        this.topic = topic;
        this.nanoTime = nanoTime;
    }

    ConsumerRecords<byte[], byte[]> bundled(Supplier<ConsumerRecords<byte[], byte[]>> poll) {
        if (gaveRuns) {
            size = nanoTime.getAsLong() - gaveAt > SLOW_NANOS ? 1 : Math.min(MOST_RECORDS, 2 * size);
            gaveRuns = false;
        }
        ConsumerRecords<byte[], byte[]> polled = poll.get();
        Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> given = new LinkedHashMap<>();
        for (TopicPartition partition : polled.partitions()) {
            boolean isRuns = partition.topic().equals(topic);
            given.put(partition, isRuns ? carriersOf(polled.records(partition)) : polled.records(partition));
            gaveRuns |= isRuns;
        }
        gaveAt = nanoTime.getAsLong();
        return new ConsumerRecords<>(given, polled.nextOffsets());
    }

    private List<ConsumerRecord<byte[], byte[]>> carriersOf(List<ConsumerRecord<byte[], byte[]>> records) {
        List<ConsumerRecord<byte[], byte[]>> carriers = new ArrayList<>();
        int first = 0;
        int bytes = 0;
        for (int next = 1; next <= records.size(); next++) {
            bytes += records.get(next - 1).serializedValueSize();
            if (bytes >= MOST_BYTES || next - first == size || next == records.size()) {
                carriers.add(new Bundle(records.subList(first, next)).carrier());
                first = next;
                bytes = 0;
            }
        }
        return carriers;
    }
}
