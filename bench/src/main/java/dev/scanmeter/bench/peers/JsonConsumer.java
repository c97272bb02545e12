package dev.scanmeter.bench.peers;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.bench.rig.Broker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;

/** The limit: a thread for each core parses every record into a tree, and says how many it has parsed. */
public final class JsonConsumer {
    private static final JsonMapper JSON = new JsonMapper();

    private JsonConsumer() {}

    public static void main(String[] arguments) {
        Job job = Job.of(arguments);
        Producer<byte[], byte[]> progress = Broker.newProducer(job.broker(), Map.of("linger.ms", 20));
        for (int number = 0; number < Job.THREADS; number++) {
            Consumer<byte[], byte[]> reader = Broker.newReader(job.broker(), job.runs(), number, Job.THREADS);
            String name = "thread/" + number;
            if (!reader.assignment().isEmpty()) {
                new Thread(() -> parse(reader, name, progress, job.spend())).start();
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A count that is lost shows as a race that never ends.
    private static void parse(
            Consumer<byte[], byte[]> reader, String name, Producer<byte[], byte[]> progress, String topic) {
        long parsed = 0;
        while (true) {
            ConsumerRecords<byte[], byte[]> records = reader.poll(Duration.ofSeconds(1));
            for (ConsumerRecord<byte[], byte[]> record : records) {
                parsed += isObject(record.value()) ? 1 : 0;
            }
            if (!records.isEmpty()) {
                progress.send(new ProducerRecord<>(topic, Utils.utf8(name), Pricer.total(name, parsed, 0)));
            }
        }
    }

    private static boolean isObject(byte[] record) {
        try {
            return JSON.readTree(record).isObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
