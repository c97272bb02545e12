package dev.scanmeter.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;

class BundleTest {
    @Test
    void shouldCarryEveryRecordOnceUnderItsBundlesFirstOffset() {
        List<ConsumerRecord<byte[], byte[]>> records = IntStream.range(0, 1000)
                .mapToObj(number -> record(7 + 2L * number, number % 100 == 0 ? 200_000 : number - 2))
                .toList();

        List<ConsumerRecord<byte[], byte[]>> carriers = Bundle.carriersOf(records);

        assertThat(carriers).hasSizeBetween(10, 30).allSatisfy(carrier -> {
            assertThat(carrier.offset()).isEqualTo(contents(carrier).get(0).offset());
            assertThat(carrier.leaderEpoch()).contains(3);
        });
        assertThat(carriers.stream().flatMap(carrier -> contents(carrier).stream()))
                .containsExactlyElementsOf(records);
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
