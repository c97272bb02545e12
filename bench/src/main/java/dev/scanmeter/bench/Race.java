package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Log;
import dev.scanmeter.bench.peers.Job;
import dev.scanmeter.bench.rig.Broker;
import dev.scanmeter.bench.rig.Child;
import dev.scanmeter.bench.rig.Figure;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Times a running contender on a log. The log is written in one transaction, so it all appears at once, and the
 * sending is no part of the time. A third as many runs go first, as a warm-up.
 */
final class Race {
    /**
     * What one contender did.
     *
     * @param totals by day and dashboard, the warm-up's too
     */
    record Result(
            long bytes, double seconds, double cpu, double brokersCpu, long heap, Map<String, Totals.Sum> totals) {}

    private final Broker broker;
    private final Log log;
    private final Log warmUp;

    Race(Broker broker, Log log) {
        this.broker = broker;
        this.log = log;
        warmUp = log.before(log.records() / 3);
    }

    Result run(Contender contender, Child process, Job job) throws Exception {
        long first = contender.doesTheWork() ? warmUp.runs() : warmUp.records();
        long all = first + (contender.doesTheWork() ? log.runs() : log.records());
        Map<String, Object> settings = new HashMap<>(Broker.BATCHING);
        settings.putAll(Map.of("transactional.id", job.prefix() + "-input", "transaction.timeout.ms", 600_000));
        try (Producer<byte[], byte[]> producer = broker.newProducer(settings);
                Totals totals = new Totals(broker.newReader(job.spend()))) {
            producer.initTransactions();
            stage(producer, job, warmUp);
            producer.commitTransaction();
            process.await(() -> totals.reach(first));

            long bytes = stage(producer, job, log);
            process.profiler("start");
            double cpu = process.cpuSeconds();
            double brokersCpu = broker.cpuSeconds();
            long start = System.nanoTime();
            producer.commitTransaction();
            process.await(() -> totals.reach(all));
            double seconds = Figure.secondsSince(start);
            cpu = process.cpuSeconds() - cpu;
            brokersCpu = broker.cpuSeconds() - brokersCpu;
            process.profiler("stop");
            Result result =
                    new Result(bytes, seconds, cpu, brokersCpu, process.liveHeapBytes(), totals.byDayAndDashboard());
            if (contender.doesTheWork()) {
                requireCostedRecords(process, job, all);
            }
            return result;
        }
    }

    /** Sends the records in a transaction that stays open, and returns their size. */
    @SuppressWarnings("FutureReturnValueIgnored") // The commit fails if a send has.
    private static long stage(Producer<byte[], byte[]> producer, Job job, Log records) {
        String topic = job.runs();
        producer.beginTransaction();
        long bytes = 0;
        for (byte[] record : records) {
            producer.send(new ProducerRecord<>(topic, record));
            bytes += record.length;
        }
        producer.flush();
        return bytes;
    }

    private void requireCostedRecords(Child process, Job job, long runs) throws IOException {
        try (Consumer<byte[], byte[]> reader = broker.newReader(job.costed())) {
            long[] read = {0};
            process.await(() -> (read[0] += reader.poll(Duration.ofMillis(100)).count()) >= runs);
            if (read[0] + reader.poll(Duration.ofMillis(100)).count() != runs) {
                throw new IllegalStateException("There are more costed records than runs.");
            }
        }
    }
}
