package dev.scanmeter.stream;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;

/**
 * Neighbouring records of one partition, which pass through Streams as one: its own work on each record is a tenth
 * of all that a run costs. They ride on a header, in memory only, so nothing is copied and no producer can forge one.
 */
record Bundle(List<ConsumerRecord<byte[], byte[]>> records) implements Header {
    static final String KEY = "scanmeter.bundle";

    /** Streams commits only between records, so a bundle must be quick work. */
    private static final int BYTES = 64 * 1024;

    /** Each carrier has its first record's offset, which is what Streams commits while the bundle waits. */
    static List<ConsumerRecord<byte[], byte[]>> carriersOf(List<ConsumerRecord<byte[], byte[]>> records) {
        List<ConsumerRecord<byte[], byte[]>> carriers = new ArrayList<>();
        int first = 0;
        int bytes = 0;
        for (int next = 1; next <= records.size(); next++) {
            bytes += Math.max(1, records.get(next - 1).serializedValueSize());
            if (bytes >= BYTES || next == records.size()) {
                carriers.add(new Bundle(records.subList(first, next)).carrier());
                first = next;
                bytes = 0;
            }
        }
        return carriers;
    }

    @Override
    public String key() {
        return KEY;
    }

    @Override
    public byte[] value() {
        return new byte[0];
    }

    private ConsumerRecord<byte[], byte[]> carrier() {
        ConsumerRecord<byte[], byte[]> first = records.get(0);
        return new ConsumerRecord<>(
                first.topic(),
                first.partition(),
                first.offset(),
                first.timestamp(),
                first.timestampType(),
                0,
                0,
                value(),
                value(),
                new RecordHeaders(List.<Header>of(this)),
                first.leaderEpoch());
    }
}
