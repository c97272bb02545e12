package dev.scanmeter.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.model.Money;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Follows the committed totals on a contender's spend topic. */
final class Totals implements AutoCloseable {
    private static final ObjectReader JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build()
            .readerFor(Total.class);

    private static final Pattern RUNS = Pattern.compile("\"runs\":(\\d+)");

    /** The fields that all contenders write. */
    record Total(String day, String dashboard, long runs, BigDecimal cost) {}

    /** What is compared between contenders. */
    record Sum(long runs, long nanos) {}

    private record Counted(long runs, ConsumerRecord<byte[], byte[]> record) {}

    private final Consumer<byte[], byte[]> reader;
    private final Map<ByteBuffer, Counted> latest = new HashMap<>();
    private long runs;

    Totals(Consumer<byte[], byte[]> reader) {
        this.reader = reader;
    }

    /** Takes in what arrives within a moment, and says whether the totals now hold so many runs. */
    boolean reach(long wanted) {
        for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(100))) {
            long count = runsIn(record.value());
            if (count > 0) {
                Counted before = latest.put(ByteBuffer.wrap(record.key()), new Counted(count, record));
                runs += count - (before == null ? 0 : before.runs());
            }
        }
        if (runs > wanted) {
            throw new IllegalStateException(runs + " runs were counted, of " + wanted + ".");
        }
        return runs == wanted;
    }

    Map<String, Sum> byDayAndDashboard() {
        return latest.values().stream()
                .map(counted -> read(counted.record().value()))
                .collect(Collectors.toMap(
                        total -> total.day() + "/" + total.dashboard(),
                        total -> new Sum(total.runs(), Money.of(total.cost()).nanos()),
                        (one, other) -> new Sum(one.runs() + other.runs(), one.nanos() + other.nanos())));
    }

    @Override
    public void close() {
        reader.close();
    }

    /** The clock is running, and the cores are shared, so only the start of the record is looked at. */
    private static long runsIn(byte[] record) {
        Matcher runs = RUNS.matcher(new String(record, 0, Math.min(record.length, 100), UTF_8));
        return runs.find() ? Long.parseLong(runs.group(1)) : 0;
    }

    private static Total read(byte[] record) {
        try {
            return JSON.readValue(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
