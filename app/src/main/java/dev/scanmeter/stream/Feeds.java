package dev.scanmeter.stream;

import dev.scanmeter.config.CommandFeedSettings;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.FeedSettings;
import dev.scanmeter.config.TopicFeedSettings;
import dev.scanmeter.logs.RunReader;
import dev.scanmeter.model.InputException;
import dev.scanmeter.report.FeedStatus;
import dev.scanmeter.wire.Generation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;

/** The configured feeds, each on a thread of its own. One that fails is tried again, and stops nothing else. */
public final class Feeds implements AutoCloseable {
    private static final Duration RETRY = Duration.ofSeconds(5);

    /**
     * Who is feeding.
     *
     * @param topics the {@linkplain Topics#identity topics' identity}, which keeps two monitors of one source apart
     * @param instance a name for this instance that stays the same through restarts
     */
    public record Member(Generation generation, String topics, String instance) {}

    private final Cluster cluster;
    private final Configuration configuration;
    private final Member member;
    private final List<Thread> threads = new ArrayList<>();
    private volatile boolean stopping;

    /**
     * Starts them.
     *
     * @param saved a feed's status on the feeds topic; it may block
     */
    public Feeds(
            Cluster cluster,
            Configuration configuration,
            Member member,
            Function<FeedSettings, FeedStatus> saved,
            Consumer<Throwable> onFailure) {
        this.cluster = cluster;
        this.configuration = configuration;
        this.member = member;
        for (FeedSettings feed : configuration.feeds()) {
            Thread thread =
                    new Thread(() -> run(feed, () -> saved.apply(feed)), Groups.ofFeeds(cluster.prefix()) + feed);
            thread.setUncaughtExceptionHandler((unused, failure) -> {
                if (!stopping) {
                    onFailure.accept(failure);
                }
            });
            threads.add(thread);
        }
        threads.forEach(Thread::start);
    }

    /** Ends any export in hand, whose window is then exported again. */
    @Override
    public void close() {
        stopping = true;
        threads.forEach(Thread::interrupt);
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(FeedSettings feed, Supplier<FeedStatus> saved) {
        try (FeedLog log = new FeedLog(cluster, feed.name(), saved)) {
            FeedWork work = work(feed, log);
            while (!stopping) {
                try {
                    attempt(feed, work);
                } catch (KafkaException | InputException e) {
                    if (!stopping) {
                        log.failed(explained(e));
                        Cluster.pause(RETRY);
                    }
                }
            }
        }
    }

    private FeedWork work(FeedSettings feed, FeedLog log) {
        RunReader reader = new RunReader(configuration.zone(), configuration.logFormats());
        Supplier<Intake> intakes = () -> new Intake(cluster, member.generation(), feed.name());
        if (feed instanceof TopicFeedSettings topic) {
            return new TopicFeed(topic, topic.kafka().orElse(cluster.settings()), reader, intakes, log);
        }
        CommandFeedSettings command = (CommandFeedSettings) feed;
        return new CommandFeed(command, cluster, new Exporter(command, reader), intakes, log);
    }

    private void attempt(FeedSettings feed, FeedWork work) {
        KafkaConsumer<byte[], byte[]> consumer = join(feed, work);
        try {
            work.run(consumer);
        } finally {
            // An interrupted consumer could not leave its group, and the others would wait for it.
            Thread.interrupted();
            Consumers.leave(consumer);
        }
    }

    private KafkaConsumer<byte[], byte[]> join(FeedSettings feed, FeedWork work) {
        Map<String, Object> settings = new HashMap<>(work.consumerSettings());
        settings.putIfAbsent(ConsumerConfig.HEARTBEAT_INTERVAL_MS_CONFIG, 1_000);
        settings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 10_000);
        String group = Groups.ofFeeds(cluster.prefix()) + feed.name() + "-" + member.topics();
        return Consumers.member(group, member.instance(), settings, "none");
    }

    private static String explained(RuntimeException failure) {
        if (failure instanceof InputException) {
            return String.valueOf(failure.getMessage());
        }
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        return "Kafka could not be used: " + cause.getMessage();
    }
}
