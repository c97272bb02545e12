package dev.scanmeter.stream;

import dev.scanmeter.budget.Vitals;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.table.Catalog;
import dev.scanmeter.wire.FormatException;
import dev.scanmeter.wire.Generation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.state.QueryableStoreTypes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The running Streams application. */
public final class Meter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Meter.class);
    private static final Duration METRICS_REFRESH = Duration.ofSeconds(10);

    private final BrokerLogEnds ends;
    private final Pulse pulse;
    private final PublishedTables published;
    private final KafkaStreams streams;
    private final ScheduledExecutorService refresher = Executors.newSingleThreadScheduledExecutor();
    private final KafkaStreamsMetrics metrics;
    private final Consumer<Throwable> onFailure;
    private volatile boolean closed;

    /**
     * Where it runs.
     *
     * @param instance a name for this instance that stays the same through restarts
     */
    public record Place(Generation generation, Path stateDirectory, String instance) {}

    private interface Layout {
        Topology of(PublishedTables tables, Supplier<Optional<Vitals>> vitals);
    }

    private Meter(
            Cluster cluster,
            Place place,
            Supplier<List<Vitals.TableAge>> ages,
            Layout layout,
            Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        ends = new BrokerLogEnds(cluster);
        published = new PublishedTables(ends);
        pulse = new Pulse(cluster, place.generation(), ages);
        streams = new KafkaStreams(
                layout.of(published, pulse::latest),
                StreamsSettings.of(
                        cluster.settings(),
                        cluster.prefix().applicationId(place.generation()),
                        place.stateDirectory(),
                        place.instance()),
                new StreamsClients(cluster.prefix()));
        metrics = new KafkaStreamsMetrics(streams, List.of(), refresher, METRICS_REFRESH);
        streams.setUncaughtExceptionHandler(this::respond);
        streams.setStateListener((state, before) -> {
            if (state == KafkaStreams.State.ERROR) {
                onFailure.accept(new IllegalStateException("Kafka Streams stopped after an error."));
            }
        });
        streams.start();
        pulse.start();
    }

    /** Starts a monitor's. {@code onFailure} is told if it stops for good. */
    public static Meter processing(
            Cluster cluster,
            Configuration configuration,
            TableReloader tables,
            Place place,
            Consumer<Throwable> onFailure) {
        Layout layout =
                (published, vitals) -> MeterTopology.build(configuration, place.generation(), published, vitals);
        return new Meter(cluster, place, tables::ages, layout, onFailure);
    }

    /** Starts a rebuild's, which keeps its alerts to itself. */
    public static Meter silent(
            Cluster cluster, Configuration configuration, Place place, Consumer<Throwable> onFailure) {
        Layout layout = (published, vitals) -> MeterTopology.silent(configuration, place.generation(), published);
        return new Meter(cluster, place, List::of, layout, onFailure);
    }

    /** Starts one that processes nothing, and leaves the tasks' state alone. */
    public static Meter ofTablesOnly(Cluster cluster, Place place, Consumer<Throwable> onFailure) {
        Place apart = new Place(place.generation(), place.stateDirectory().resolve("tables"), place.instance());
        return new Meter(
                cluster, apart, List::of, (published, vitals) -> MeterTopology.tablesOnly(cluster.prefix()), onFailure);
    }

    public boolean isRunning() {
        return streams.state() == KafkaStreams.State.RUNNING;
    }

    /** Empty until they have first been measured. */
    public Optional<Vitals> vitals() {
        return pulse.latest();
    }

    /** A warehouse's tables as they have been published. Throws a {@link KafkaException} while it starts. */
    public Catalog catalogOf(String warehouse) {
        if (closed) {
            throw new KafkaException("The stream is being replaced.");
        }
        return published
                .latest(new BlockStore(streams.store(
                        StoreQueryParameters.fromNameAndType(BlockStore.NAME, QueryableStoreTypes.keyValueStore()))))
                .of(warehouse);
    }

    public void bindTo(MeterRegistry registry) {
        metrics.bindTo(registry);
    }

    /** Commits what it holds, and hands its partitions to the other instances. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        pulse.close();
        metrics.close();
        refresher.shutdownNow();
        streams.close(CloseOptions.timeout(Duration.ofSeconds(20))
                .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
        ends.close();
    }

    /** A thread that fails has committed nothing of its batch, so a new one can safely do it again. */
    private StreamThreadExceptionResponse respond(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FormatException || cause instanceof AuthorizationException || cause instanceof Error) {
                onFailure.accept(cause);
                return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
            }
        }
        LOG.warn("A stream thread failed, and is being replaced", failure);
        return StreamThreadExceptionResponse.REPLACE_THREAD;
    }
}
