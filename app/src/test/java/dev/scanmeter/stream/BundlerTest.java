package dev.scanmeter.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class BundlerTest {
    private static final TopicPartition RUNS = new TopicPartition("runs", 0);
    private static final TopicPartition BATCHES = new TopicPartition("batches", 0);
    private static final List<ConsumerRecord<byte[], byte[]>> RECORDS = IntStream.range(0, 1000)
            .mapToObj(number -> record(7 + 2L * number, number % 100 == 0 ? 200_000 : number - 2))
            .toList();

    private final AtomicLong clock = new AtomicLong();
    private final Bundler bundler = new Bundler("runs", clock::get);

    @Test
    void shouldCarryEveryRecordOnceUnderItsBundlesFirstOffset() {
        pollQuickly();

        List<ConsumerRecord<byte[], byte[]>> carriers = poll(RUNS);

        assertThat(carriers).hasSizeBetween(10, 30).allSatisfy(carrier -> {
            assertThat(carrier.offset()).isEqualTo(contents(carrier).get(0).offset());
            assertThat(carrier.leaderEpoch()).contains(3);
        });
        assertThat(carriers.stream().flatMap(carrier -> contents(carrier).stream()))
                .containsExactlyElementsOf(RECORDS);
    }

    @Test
    void shouldGiveRunsOneByOneAtFirstAndAfterSlowWork() {
        assertThat(poll(RUNS)).hasSameSizeAs(RECORDS);
        pollQuickly();

        clock.addAndGet(Duration.ofSeconds(40).toNanos());
        IntStream.range(0, 20).forEach(rejoining -> bundler.bundled(ConsumerRecords::empty));

        assertThat(poll(RUNS)).hasSameSizeAs(RECORDS);
    }

    @Test
    void shouldLeaveOtherTopicsAlone() {
        pollQuickly();

        assertThat(poll(BATCHES)).isEqualTo(RECORDS);
    }

    private void pollQuickly() {
        IntStream.range(0, 10).forEach(time -> poll(RUNS));
    }

    private List<ConsumerRecord<byte[], byte[]>> poll(TopicPartition partition) {
        Map<TopicPartition, OffsetAndMetadata> next = Map.of(partition, new OffsetAndMetadata(3000));
        ConsumerRecords<byte[], byte[]> given =
                bundler.bundled(() -> new ConsumerRecords<>(Map.of(partition, RECORDS), next));
        assertThat(given.nextOffsets()).isEqualTo(next);
        return given.records(partition);
    }

    private static List<ConsumerRecord<byte[], byte[]>> contents(ConsumerRecord<byte[], byte[]> carrier) {
        return ((Bundle) carrier.headers().lastHeader(Bundle.KEY)).records();
    }

    private static ConsumerRecord<byte[], byte[]> record(long offset, int size) {
        byte[] value = size < 0 ? null : new byte[size];
        return new ConsumerRecord<>(
                "runs",
                0,
                offset,
                0,
                TimestampType.CREATE_TIME,
                -1,
                size,
                null,
                value,
                new RecordHeaders(),
                Optional.of(3));
    }
}
