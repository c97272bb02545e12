package dev.scanmeter.stream;

import dev.scanmeter.logs.UnreadableEntry;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.RejectRecords;
import dev.scanmeter.wire.Topic;

/** A feed's way into the runs topic. After a failure it takes no more, so each attempt has its own. */
final class Intake implements AutoCloseable {

    /** How the reason begins for a record that never reached the runs topic. */
    static final String FROM_A_FEED = "the record from the feed ";

    private final Cluster cluster;
    private final Generation generation;
    private final String feed;
    private final Sender runs;

    Intake(Cluster cluster, Generation generation, String feed) {
        this.cluster = cluster;
        this.generation = generation;
        this.feed = feed;
        runs = new Sender(cluster, Topic.RUNS);
    }

    /** One that the runs topic cannot take goes whole to the rejects topic, unless literals are masked, with its place in the source. */
    void send(byte[] record, int partition, long offset) {
        if (record.length <= Sender.MAX_RUN_BYTES) {
            runs.send(record);
            return;
        }
        String reason = FROM_A_FEED + feed + " is too large for the runs topic";
        if (cluster.topics().maskLiterals()) {
            runs.send(UnreadableEntry.json(
                    reason + ", and is kept only at its source, at " + partition + ":" + offset, ""));
            return;
        }
        try (Sender rejects = new Sender(cluster, Topic.REJECTS)) {
            RejectRecords.write(generation, reason, partition, offset, record).forEach(rejects::send);
            rejects.flush();
        }
        // This has it counted among the rejected.
        runs.send(UnreadableEntry.json(reason, ""));
    }

    /** Returns once the brokers hold all that was sent. */
    void flush() {
        runs.flush();
    }

    @Override
    public void close() {
        runs.close();
    }
}
