package dev.scanmeter.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.model.Money;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Follows the committed totals on a contender's spend topic. */
final class Totals implements AutoCloseable {
    private static final ObjectReader JSON = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build()
            .readerFor(Total.class);

    /** The fields that all contenders write. A record that is no total has no runs. */
    record Total(String day, String dashboard, long runs, BigDecimal cost) {}

    /** What is compared between contenders. */
    record Sum(long runs, long nanos) {}

    private final Consumer<byte[], byte[]> reader;
    private final Map<String, Total> latest = new HashMap<>();
    private long runs;

    Totals(Consumer<byte[], byte[]> reader) {
        this.reader = reader;
    }

    /** Takes in what arrives within a moment, and says whether the totals now hold so many runs. */
    boolean reach(long wanted) {
        for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(100))) {
            Total total = read(record.value());
            if (total.runs() > 0) {
                Total before = latest.put(new String(record.key(), UTF_8), total);
                runs += total.runs() - (before == null ? 0 : before.runs());
            }
        }
        if (runs > wanted) {
            throw new IllegalStateException(runs + " runs were counted, of " + wanted + ".");
        }
        return runs == wanted;
    }

    Map<String, Sum> byDayAndDashboard() {
        return latest.values().stream()
                .collect(Collectors.toMap(
                        total -> total.day() + "/" + total.dashboard(),
                        total -> new Sum(total.runs(), Money.of(total.cost()).nanos()),
                        (one, other) -> new Sum(one.runs() + other.runs(), one.nanos() + other.nanos())));
    }

    @Override
    public void close() {
        reader.close();
    }

    private static Total read(byte[] record) {
        try {
            return JSON.readValue(record);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
