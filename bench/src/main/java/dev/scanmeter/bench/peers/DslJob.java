package dev.scanmeter.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.bench.rig.Broker;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.processor.api.FixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.jspecify.annotations.Nullable;

/** The work in the plain Kafka Streams DSL: record by record, with binary serdes, and exactly once. */
public final class DslJob {
    private static final String SEEN = "seen";

    private static final Serde<PricedRun> RUNS = Serdes.serdeFrom(
            (topic, run) -> {
                byte[] group = run.group().getBytes(UTF_8);
                return ByteBuffer.allocate(Long.BYTES + Integer.BYTES + group.length + run.costed().length)
                        .putLong(run.nanos())
                        .putInt(group.length)
                        .put(group)
                        .put(run.costed())
                        .array();
            },
            (topic, bytes) -> {
                ByteBuffer in = ByteBuffer.wrap(bytes);
                long nanos = in.getLong();
                String group = new String(take(in, in.getInt()), UTF_8);
                return new PricedRun("", group, nanos, take(in, in.remaining()));
            });

    private static final Serde<Sum> SUMS = Serdes.serdeFrom(
            (topic, sum) -> ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(sum.runs())
                    .putLong(sum.nanos())
                    .array(),
            (topic, bytes) -> {
                ByteBuffer in = ByteBuffer.wrap(bytes);
                return new Sum(in.getLong(), in.getLong());
            });

    private record Sum(long runs, long nanos) {}

    private DslJob() {}

    public static void main(String[] arguments) {
        start(Job.of(arguments), Stores.inMemoryKeyValueStore(SEEN));
    }

    /** The same with the ids in RocksDB, where the DSL keeps state unless told otherwise, and where they outgrow the heap. */
    public static final class OnDisk {
        private OnDisk() {}

        public static void main(String[] arguments) {
            start(Job.of(arguments), Stores.persistentKeyValueStore(SEEN));
        }
    }

    private static void start(Job job, KeyValueBytesStoreSupplier ids) {
        Pricer pricer = new Pricer(job.config());
        StreamsBuilder builder = new StreamsBuilder();
        builder.addStateStore(Stores.keyValueStoreBuilder(ids, Serdes.String(), Serdes.Boolean()));

        KStream<String, PricedRun> counted = builder.stream(
                        job.runs(), Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .flatMapValues(pricer::price)
                .selectKey((none, run) -> run.key())
                .repartition(Repartitioned.with(Serdes.String(), RUNS))
                .processValues(FirstCopies::new, SEEN);
        counted.mapValues(PricedRun::costed).to(job.costed(), Produced.with(Serdes.String(), Serdes.ByteArray()));

        counted.map((key, run) -> KeyValue.pair(run.group(), new Sum(1, run.nanos())))
                .groupByKey(Grouped.with(Serdes.String(), SUMS))
                .reduce(
                        (one, other) -> new Sum(one.runs() + other.runs(), one.nanos() + other.nanos()),
                        Materialized.as(Stores.inMemoryKeyValueStore("totals")))
                .toStream()
                .mapValues((group, sum) -> Pricer.total(group, sum.runs(), sum.nanos()))
                .to(job.spend(), Produced.with(Serdes.String(), Serdes.ByteArray()));
        new KafkaStreams(builder.build(), settings(job)).start();
    }

    private static Properties settings(Job job) {
        Properties settings = new Properties();
        settings.putAll(Broker.BATCHING);
        settings.put("bootstrap.servers", job.broker());
        settings.put("application.id", job.prefix());
        settings.put("state.dir", job.directory().toString());
        settings.put("processing.guarantee", "exactly_once_v2");
        settings.put("num.stream.threads", Job.THREADS);
        settings.put("commit.interval.ms", 3000);
        settings.put("transaction.timeout.ms", 60_000);
        settings.put("max.poll.records", 5000);
        settings.put("buffered.records.per.partition", 5000);
        settings.put("statestore.cache.max.bytes", 128 << 20);
        return settings;
    }

    private static byte[] take(ByteBuffer in, int count) {
        byte[] bytes = new byte[count];
        in.get(bytes);
        return bytes;
    }

    private static final class FirstCopies implements FixedKeyProcessor<String, PricedRun, PricedRun> {
        private @Nullable FixedKeyProcessorContext<String, PricedRun> context;
        private @Nullable KeyValueStore<String, Boolean> seen;

        @Override
        public void init(FixedKeyProcessorContext<String, PricedRun> given) {
            context = given;
            seen = given.getStateStore(SEEN);
        }

        @Override
        public void process(FixedKeyRecord<String, PricedRun> run) {
            if (Objects.requireNonNull(seen).putIfAbsent(run.key(), true) == null) {
                Objects.requireNonNull(context).forward(run);
            }
        }
    }
}
