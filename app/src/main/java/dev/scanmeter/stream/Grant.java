package dev.scanmeter.stream;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.FeedSettings;
import dev.scanmeter.config.TopicFeedSettings;
import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.util.ArrayList;
import java.util.List;

/**
 * Rights that the monitor needs on one resource, in the words of {@code kafka-acls.sh}.
 *
 * @param resource {@code topic}, {@code group} or {@code transactional-id}
 * @param pattern {@code literal} or {@code prefixed}
 * @param operations each of them implies Describe, except DescribeConfigs
 */
public record Grant(String resource, String name, String pattern, List<String> operations) {
    private static final String TOPIC = "topic";
    private static final String GROUP = "group";
    private static final String TRANSACTIONAL_ID = "transactional-id";
    private static final String LITERAL = "literal";
    private static final String PREFIXED = "prefixed";

    /** Good for every generation, so that a rebuild needs no administrator. */
    public static List<Grant> all(Configuration configuration) {
        Prefix prefix = new Prefix(configuration.topics().prefix());
        List<Grant> grants = new ArrayList<>();
        for (Topic topic : Topic.values()) {
            grants.add(new Grant(TOPIC, prefix.nameOf(topic), LITERAL, List.of("Read", "Write", "DescribeConfigs")));
        }
        String generations = generations(prefix);
        grants.add(new Grant(
                TOPIC, generations, PREFIXED, List.of("Read", "Write", "DescribeConfigs", "Create", "Delete")));
        grants.add(new Grant(GROUP, generations, PREFIXED, List.of("Read", "Delete")));
        grants.add(new Grant(TRANSACTIONAL_ID, generations, PREFIXED, List.of("Write")));
        grants.add(new Grant(TRANSACTIONAL_ID, Claim.transactionalId(prefix), LITERAL, List.of("Write")));
        if (!configuration.feeds().isEmpty()) {
            grants.add(new Grant(GROUP, Groups.ofFeeds(prefix), PREFIXED, List.of("Read")));
        }
        for (FeedSettings feed : configuration.feeds()) {
            if (feed instanceof TopicFeedSettings copy && copy.kafka().isEmpty()) {
                grants.add(new Grant(TOPIC, copy.topic(), LITERAL, List.of("Read")));
            }
        }
        return grants.stream().distinct().toList();
    }

    /** What every generation's application id begins with, and so its topics, groups and transactional ids. */
    static String generations(Prefix prefix) {
        return prefix.text() + "-g";
    }
}
