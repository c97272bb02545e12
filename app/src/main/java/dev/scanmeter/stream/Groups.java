package dev.scanmeter.stream;

import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Prefix;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** The consumer groups' names, members and offsets. A group that does not exist is empty. */
final class Groups {
    private Groups() {}

    /** The lasting name of each member that runs a generation, which begins with its instance's. */
    static List<String> membersOf(Cluster cluster, Generation generation) {
        String group = cluster.prefix().applicationId(generation);
        try {
            return Cluster.await(cluster.admin()
                            .describeConsumerGroups(List.of(group))
                            .all())
                    .values()
                    .stream()
                    .flatMap(description -> description.members().stream())
                    .map(member -> member.groupInstanceId().orElse(""))
                    .toList();
        } catch (GroupIdNotFoundException neverStarted) {
            return List.of();
        }
    }

    static Map<TopicPartition, OffsetAndMetadata> offsetsOf(Cluster cluster, String group) {
        return Cluster.await(cluster.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
    }

    static OffsetAndMetadata offsetOf(Cluster cluster, String group, TopicPartition partition) {
        OffsetAndMetadata offset = offsetsOf(cluster, group).get(partition);
        return offset == null ? new OffsetAndMetadata(0) : offset;
    }

    /** What the name of every feed's group begins with. */
    static String ofFeeds(Prefix prefix) {
        return prefix.text() + "-feed-";
    }

    /** The group that keeps a receiver's place in the alerts topic. */
    static String ofReceiver(Cluster cluster, Generation generation, String receiver) {
        return cluster.prefix().applicationId(generation) + "-notify-" + receiver.toLowerCase(Locale.ROOT);
    }
}
