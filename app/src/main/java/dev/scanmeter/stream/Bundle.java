package dev.scanmeter.stream;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;

/**
 * Neighbouring records of one partition, which pass through Streams as one: its own work on each record is a twentieth
 * of all that a run costs. They ride on a header, in memory only, so nothing is copied and no producer can forge one.
 */
record Bundle(List<ConsumerRecord<byte[], byte[]>> records) implements Header {
    static final String KEY = "scanmeter.bundle";

    @Override
    public String key() {
        return KEY;
    }

    @Override
    public byte[] value() {
        return new byte[0];
    }

    /** It has the first record's offset, which is what Streams commits while the bundle waits. */
    ConsumerRecord<byte[], byte[]> carrier() {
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
