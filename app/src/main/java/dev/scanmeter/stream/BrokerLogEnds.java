package dev.scanmeter.stream;

import dev.scanmeter.wire.Topic;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** Asks the brokers where the input topics end. */
final class BrokerLogEnds implements LogEnds, AutoCloseable {
    private final Cluster cluster;
    private final Consumer<byte[], byte[]> reader;

    BrokerLogEnds(Cluster cluster) {
        this.cluster = cluster;
        reader = cluster.newReader();
    }

    @Override
    public long ofRuns(int partition) {
        return endOf(new TopicPartition(cluster.nameOf(Topic.RUNS), partition));
    }

    @Override
    public long ofBlocks() {
        return endOf(cluster.onlyPartition(Topic.BLOCKS));
    }

    @Override
    public void close() {
        reader.wakeup();
        synchronized (this) {
            reader.close();
        }
    }

    private synchronized long endOf(TopicPartition partition) {
        // Assigning it keeps its leader known, which saves a request each time. Nothing is fetched without a poll.
        if (!reader.assignment().contains(partition)) {
            List<TopicPartition> known = new ArrayList<>(reader.assignment());
            known.add(partition);
            reader.assign(known);
        }
        return Consumers.endOf(reader, partition);
    }
}
