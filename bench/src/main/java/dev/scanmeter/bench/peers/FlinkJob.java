package dev.scanmeter.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.bench.rig.Broker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFilterFunction;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingProcessingTimeWindows;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** The work as a DataStream job, with its state on the heap and a checkpoint every second. */
public final class FlinkJob {
    /** The operators run in this process, so they can share one cache, as Scanmeter's tasks do. */
    private static volatile @Nullable Pricer pricer;

    private FlinkJob() {}

    public static void main(String[] arguments) throws Exception {
        Job job = Job.of(arguments);
        pricer = new Pricer(job.config());
        StreamExecutionEnvironment flink =
                StreamExecutionEnvironment.createLocalEnvironment(Job.THREADS, settings(job.directory()));

        DataStream<PricedRun> counted = flink.fromSource(source(job), WatermarkStrategy.noWatermarks(), "runs")
                .flatMap(new Price())
                .keyBy(PricedRun::key)
                .filter(new IsFirstCopy());
        String costed = job.costed();
        counted.sinkTo(sink(
                job,
                costed,
                (run, context, time) -> new ProducerRecord<>(costed, run.key().getBytes(UTF_8), run.costed())));

        // The short window spares the sink a total for every run.
        String spend = job.spend();
        counted.map(run -> Tuple3.of(run.group(), 1L, run.nanos()), Types.TUPLE(Types.STRING, Types.LONG, Types.LONG))
                .keyBy(sum -> sum.f0, Types.STRING)
                .window(TumblingProcessingTimeWindows.of(Duration.ofMillis(200)))
                .reduce(FlinkJob::plus)
                .keyBy(sum -> sum.f0, Types.STRING)
                .reduce(FlinkJob::plus)
                .sinkTo(sink(
                        job,
                        spend,
                        (sum, context, time) -> new ProducerRecord<>(
                                spend, sum.f0.getBytes(UTF_8), Pricer.total(sum.f0, sum.f1, sum.f2))));
        flink.execute();
    }

    private static Configuration settings(Path directory) {
        return Configuration.fromMap(Map.of(
                "state.backend.type", "hashmap",
                "execution.checkpointing.interval", "1 s",
                "execution.checkpointing.mode", "EXACTLY_ONCE",
                "execution.checkpointing.dir", directory.toUri().toString(),
                "pipeline.object-reuse", "true",
                "pipeline.generic-types", "false",
                "restart-strategy.type", "none"));
    }

    private static KafkaSource<byte[]> source(Job job) {
        return KafkaSource.<byte[]>builder()
                .setBootstrapServers(job.broker())
                .setTopics(job.runs())
                .setGroupId(job.prefix())
                .setProperty("isolation.level", "read_committed")
                .setProperty("max.poll.records", "5000")
                .setValueOnlyDeserializer(new Bytes())
                .build();
    }

    private static <T> KafkaSink<T> sink(Job job, String topic, KafkaRecordSerializationSchema<T> records) {
        Properties settings = new Properties();
        Broker.BATCHING.forEach((key, value) -> settings.setProperty(key, value.toString()));
        settings.setProperty("transaction.timeout.ms", "600000");
        return KafkaSink.<T>builder()
                .setBootstrapServers(job.broker())
                .setKafkaProducerConfig(settings)
                .setDeliveryGuarantee(DeliveryGuarantee.EXACTLY_ONCE)
                .setTransactionalIdPrefix(topic)
                .setRecordSerializer(records)
                .build();
    }

    private static Tuple3<String, Long, Long> plus(Tuple3<String, Long, Long> one, Tuple3<String, Long, Long> other) {
        return Tuple3.of(one.f0, one.f1 + other.f1, one.f2 + other.f2);
    }

    private static final class Bytes extends AbstractDeserializationSchema<byte[]> {
        private static final long serialVersionUID = 1;

        @Override
        public byte[] deserialize(byte[] record) {
            return record;
        }
    }

    private static final class Price implements FlatMapFunction<byte[], PricedRun> {
        private static final long serialVersionUID = 1;

        @Override
        public void flatMap(byte[] record, Collector<PricedRun> out) {
            Objects.requireNonNull(pricer).price(record).forEach(out::collect);
        }
    }

    private static final class IsFirstCopy extends RichFilterFunction<PricedRun> {
        private static final long serialVersionUID = 1;

        private transient @Nullable ValueState<Boolean> seen;

        @Override
        public void open(OpenContext context) {
            seen = getRuntimeContext().getState(new ValueStateDescriptor<>("seen", Types.BOOLEAN));
        }

        @Override
        public boolean filter(PricedRun run) throws Exception {
            ValueState<Boolean> state = Objects.requireNonNull(seen);
            if (state.value() != null) {
                return false;
            }
            state.update(true);
            return true;
        }
    }
}
