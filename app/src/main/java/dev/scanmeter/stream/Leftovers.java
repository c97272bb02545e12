package dev.scanmeter.stream;

import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.SpendRecords;
import dev.scanmeter.wire.Topic;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Removes what generations that are no longer current have left in the cluster. */
final class Leftovers {
    private Leftovers() {}

    /** Returns false, and removes nothing, if something still runs the generation. */
    static boolean remove(Cluster cluster, Generation generation, Collection<String> receivers) {
        String application = cluster.prefix().applicationId(generation);
        if (!Groups.membersOf(cluster, generation).isEmpty()) {
            return false;
        }
        removeTotals(cluster, generation);
        List<String> groups = Stream.concat(
                        Stream.of(application),
                        receivers.stream().map(name -> Groups.ofReceiver(cluster, generation, name)))
                .distinct()
                .toList();
        cluster.admin().deleteConsumerGroups(groups).deletedGroups().values().forEach(Leftovers::awaitGone);
        cluster.admin()
                .deleteTopics(MeterTopology.internalTopics(cluster.prefix(), generation))
                .topicNameValues()
                .values()
                .forEach(Leftovers::awaitGone);
        return true;
    }

    /** Followers pass over tombstones, so one that still shows this generation goes on showing all of it. */
    private static void removeTotals(Cluster cluster, Generation generation) {
        try (Producer<byte[], byte[]> producer = cluster.newProducer(Map.of())) {
            Deque<Future<RecordMetadata>> sent = new ArrayDeque<>();
            WholeLog.read(cluster, cluster.onlyPartition(Topic.SPEND), record -> {
                if (record.value() != null && SpendRecords.isOf(generation, record.key())) {
                    sent.add(producer.send(new ProducerRecord<>(record.topic(), record.key(), null)));
                }
                while (!sent.isEmpty() && sent.element().isDone()) {
                    Cluster.await(sent.remove());
                }
            });
            sent.forEach(Cluster::await);
        }
    }

    private static void awaitGone(Future<Void> deletion) {
        try {
            Cluster.await(deletion);
        } catch (GroupIdNotFoundException | UnknownTopicOrPartitionException expected) {
            // The generation never got as far as making it.
        }
    }
}
