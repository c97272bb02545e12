package dev.scanmeter.stream;

import dev.scanmeter.budget.Vitals;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Measures the lag and the tables' ages every few seconds. Lag in time is how long ago the topics already ended past
 * what is committed now, so it rests on no producer's clock and also grows while a task is stuck.
 */
final class Pulse implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pulse.class);
    private static final int SECONDS_BETWEEN = 2;
    private static final int SAMPLES_KEPT = 10_000;

    private final Progress progress;
    private final Set<List<String>> configured;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Deque<Sample> unreached = new ArrayDeque<>();
    private final Map<List<String>, Vitals.TableAge> tables = new HashMap<>();
    private long blocksPosition;
    private volatile Optional<Vitals> latest = Optional.empty();

    Pulse(Cluster cluster, Configuration configuration, Generation generation) {
        progress = new Progress(cluster, generation);
        configured = configuration.warehouses().stream()
                .flatMap(settings -> settings.tables().stream()
                        .map(table -> List.of(settings.warehouse().name(), table.name())))
                .collect(Collectors.toUnmodifiableSet());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends only on close.
    void start(Supplier<BlockStore> blocks) {
        thread.scheduleWithFixedDelay(() -> measure(blocks), 0, SECONDS_BETWEEN, TimeUnit.SECONDS);
    }

    /** Empty until the first measurement. */
    Optional<Vitals> latest() {
        return latest;
    }

    @Override
    public void close() {
        thread.shutdownNow();
        progress.close();
    }

    private void measure(Supplier<BlockStore> blocks) {
        try {
            readTables(blocks.get());
            Map<TopicPartition, Long> ends = progress.ends();
            Instant now = Instant.now();
            if (unreached.size() < SAMPLES_KEPT) {
                unreached.add(new Sample(now, ends));
            }
            while (!unreached.isEmpty()
                    && progress.waiting(unreached.element().ends()).isEmpty()) {
                unreached.remove();
            }
            long records = progress.waiting(ends).entrySet().stream()
                    .filter(partition -> partition.getKey().topic().equals(Topic.RUNS.fullName()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            Duration lag = unreached.isEmpty()
                    ? Duration.ZERO
                    : Duration.between(unreached.element().at(), now);
            latest = Optional.of(new Vitals(records, lag, List.copyOf(tables.values())));
        } catch (KafkaException e) {
            LOG.debug("The stream is starting, or the brokers are away", e);
        }
    }

    private void readTables(BlockStore blocks) {
        long position = blocks.position();
        if (blocksPosition < position) {
            blocks.commits(blocksPosition, position, commit -> {
                List<String> table = List.of(commit.warehouse(), commit.table());
                if (configured.contains(table)) {
                    tables.merge(
                            table,
                            new Vitals.TableAge(commit.warehouse(), commit.table(), commit.effectiveAt()),
                            (one, other) -> one.effectiveAt().isAfter(other.effectiveAt()) ? one : other);
                }
            });
            blocksPosition = position;
        }
    }

    private record Sample(Instant at, Map<TopicPartition, Long> ends) {}
}
