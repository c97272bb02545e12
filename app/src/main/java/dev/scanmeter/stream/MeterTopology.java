package dev.scanmeter.stream;

import dev.scanmeter.budget.Vitals;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.pipeline.CostStage;
import dev.scanmeter.wire.Batches;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Message;
import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;

/**
 * Runs are costed where they land, counted once where their id belongs, settled with their script or cluster if they have
 * one, and added up in one ledger. The names here
 * are also those of internal topics and stores, so they are part of the stored format.
 */
final class MeterTopology {
    /** Fixed for good: a run's copies, and a group's runs, must always meet in the same partition. */
    static final int COUNT_PARTITIONS = 4;

    static final String TO_COUNT = "to-count";
    static final String TO_LEDGER = "to-ledger";
    static final String TO_REJECTS = "to-rejects";
    static final String TO_COSTED = "to-costed";
    static final String TO_SPEND = "to-spend";
    static final String TO_ALERTS = "to-alerts";
    static final String TO_SETTLE = "to-settle";
    static final String SETTLED_TO_COSTED = "settled-to-costed";
    static final String SETTLED_TO_LEDGER = "settled-to-ledger";
    private static final String SETTLE = "settle";
    private static final String COUNT = "count";
    private static final String LEDGER = "ledger";

    private final StreamsBuilder builder = new StreamsBuilder();
    private final Backlog backlog = new Backlog();

    private final boolean silent;

    private MeterTopology(boolean silent) {
        this.silent = silent;
    }

    static Topology build(
            Configuration configuration,
            Generation generation,
            PublishedTables tables,
            Supplier<Optional<Vitals>> vitals) {
        return new MeterTopology(false).stages(configuration, generation, tables, vitals);
    }

    /** The same tasks and state, but its alerts go nowhere: a rebuild's totals are partial until it has caught up. */
    static Topology silent(Configuration configuration, Generation generation, PublishedTables tables) {
        return new MeterTopology(true).stages(configuration, generation, tables, Optional::empty);
    }

    /** It has no tasks, and joins no group. */
    static Topology tablesOnly(Prefix names) {
        MeterTopology topology = new MeterTopology(true);
        topology.addTables(names);
        return topology.builder.build();
    }

    static String changelog(Prefix names, Generation generation, String store) {
        return names.applicationId(generation) + "-" + store + "-changelog";
    }

    /** All that Streams makes for a generation. */
    static List<String> internalTopics(Prefix names, Generation generation) {
        return Stream.concat(
                        inputs(names, generation).stream().skip(1),
                        Stream.of(CountTask.STORE, SettleTask.STORE, LedgerTask.STORE)
                                .map(store -> changelog(names, generation, store)))
                .toList();
    }

    /** The topics that a run's figures pass through, in order. */
    static List<String> inputs(Prefix names, Generation generation) {
        String prefix = names.applicationId(generation) + "-";
        return List.of(
                names.nameOf(Topic.RUNS),
                prefix + COUNT + "-repartition",
                prefix + SETTLE + "-repartition",
                prefix + LEDGER + "-repartition");
    }

    /** The key that sends a batch to a partition. */
    static byte[] keyFor(int partition) {
        return new byte[] {(byte) partition};
    }

    /** One series of batches for each partition of the next stage. */
    static List<Batches> batchesFor(BatchingProcessor.Task task, String output) {
        return IntStream.range(0, COUNT_PARTITIONS)
                .mapToObj(partition -> new Batches(batch -> task.send(output, new Message(keyFor(partition), batch))))
                .toList();
    }

    private Topology stages(
            Configuration configuration,
            Generation generation,
            PublishedTables tables,
            Supplier<Optional<Vitals>> vitals) {
        Prefix names = new Prefix(configuration.topics().prefix());
        addTables(names);
        builder.addStateStore(StreamsStore.named(CountTask.STORE));
        builder.addStateStore(StreamsStore.named(SettleTask.STORE));
        builder.addStateStore(StreamsStore.named(LedgerTask.STORE));
        CostStage costing = new CostStage(configuration, configuration.labelKeys());

        KStream<byte[], byte[]> runs = builder.stream(names.nameOf(Topic.RUNS), consumed(Topic.RUNS));
        KStream<byte[], byte[]> costed =
                stage(runs, "cost", task -> new CostTask(task, generation, costing, tables, backlog));
        costed.to(names.nameOf(Topic.REJECTS), Produced.as(TO_REJECTS));

        KStream<byte[], byte[]> counted = stage(
                repartition(output(costed, TO_COUNT), COUNT, COUNT_PARTITIONS),
                COUNT,
                task -> new CountTask(task, generation, configuration.alerts(), backlog),
                CountTask.STORE);
        counted.to(names.nameOf(Topic.COSTED), Produced.as(TO_COSTED));

        KStream<byte[], byte[]> settled = stage(
                repartition(output(counted, TO_SETTLE), SETTLE, COUNT_PARTITIONS),
                SETTLE,
                task -> new SettleTask(task, generation, configuration.alerts()),
                SettleTask.STORE);
        settled.to(names.nameOf(Topic.COSTED), Produced.as(SETTLED_TO_COSTED));

        KStream<byte[], byte[]> totals = stage(
                repartition(output(counted, TO_LEDGER).merge(output(settled, SETTLED_TO_LEDGER)), LEDGER, 1),
                LEDGER,
                task -> new LedgerTask(task, generation, configuration, vitals),
                LedgerTask.STORE);
        totals.to(names.nameOf(Topic.SPEND), Produced.as(TO_SPEND));
        if (silent) {
            totals.foreach((key, alert) -> {}, Named.as(TO_ALERTS));
        } else {
            totals.to(names.nameOf(Topic.ALERTS), Produced.as(TO_ALERTS));
        }
        return builder.build();
    }

    private void addTables(Prefix names) {
        builder.addGlobalStore(
                StreamsStore.named(BlockStore.NAME).withLoggingDisabled(),
                names.nameOf(Topic.BLOCKS),
                consumed(Topic.BLOCKS),
                BlockStore.Updater::new);
    }

    private KStream<byte[], byte[]> stage(
            KStream<byte[], byte[]> input, String name, BatchingProcessor.StageFactory stages, String... stores) {
        String hook = name + "-commit";
        builder.addStateStore(CommitHook.named(hook));
        return input.process(
                () -> new BatchingProcessor(hook, backlog, stages),
                Named.as(name),
                Stream.concat(Stream.of(hook), Stream.of(stores)).toArray(String[]::new));
    }

    /** The step that does nothing is there to give the output a name that a stage can send to. */
    private static KStream<byte[], byte[]> output(KStream<byte[], byte[]> stage, String name) {
        return stage.mapValues(batch -> batch, Named.as(name));
    }

    @SuppressWarnings("removal") // The partitioner's one abstract method is the deprecated one.
    private static KStream<byte[], byte[]> repartition(KStream<byte[], byte[]> batches, String name, int partitions) {
        return batches.repartition(Repartitioned.<byte[], byte[]>as(name)
                .withNumberOfPartitions(partitions)
                .withStreamPartitioner((topic, key, batch, count) -> Optional.of(Set.of(key[0] % count))));
    }

    /** The default extractor stops the stream at a record with no timestamp. */
    private static Consumed<byte[], byte[]> consumed(Topic topic) {
        return Consumed.with(Serdes.ByteArray(), Serdes.ByteArray())
                .withName("from-" + topic.shortName())
                .withTimestampExtractor((record, partitionTime) -> Math.max(0, record.timestamp()));
    }
}
