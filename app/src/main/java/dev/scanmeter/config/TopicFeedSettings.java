package dev.scanmeter.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A feed that copies another topic. */
public final class TopicFeedSettings extends FeedSettings {
    static final List<String> KEYS = List.of("name", "topic", "kafka");

    private final String topic;
    private final Optional<Map<String, String>> kafka;

    TopicFeedSettings(Section feed) {
        super(feed);
        topic = feed.required("topic").as("the name of one topic", text -> {
            if (!text.matches("[\\w.-]{1,249}")) {
                throw Values.unexpected();
            }
            return text;
        });
        kafka = feed.optional("kafka").map(TopicFeedSettings::clientSettings);
    }

    public String topic() {
        return topic;
    }

    /** The client's settings, if the topic is on another cluster. They may hold secrets. */
    public Optional<Map<String, String>> kafka() {
        return kafka;
    }

    private static Map<String, String> clientSettings(Setting section) {
        Map<String, String> settings = new HashMap<>();
        section.entries()
                .forEach((key, value) -> settings.put(
                        key,
                        String.join(
                                ",", value.items().stream().map(Setting::text).toList())));
        if (!settings.containsKey("bootstrap.servers")) {
            throw section.error("a feed's kafka takes nothing from the monitor's own, and so needs bootstrap.servers");
        }
        return Map.copyOf(settings);
    }
}
