package dev.scanmeter.stream;

import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.ControlRecords;
import dev.scanmeter.wire.ControlRecords.Build;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Message;
import dev.scanmeter.wire.Prefix;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A rebuild's right to the next generation. All rebuilds of one installation share a transactional id, so when two
 * begin together the brokers fence the earlier, and it can change nothing.
 */
final class Claim implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Claim.class);

    /** How long monitors stand still for a rebuild that has died. */
    private static final Duration LEASE = Duration.ofSeconds(30);

    private static final int SECONDS_BETWEEN_RENEWALS = 5;

    private final Cluster cluster;
    private final String fingerprint;
    private final Producer<byte[], byte[]> producer;
    private final ScheduledExecutorService renewer = Executors.newSingleThreadScheduledExecutor();
    private Generation generation = Generation.FIRST;
    private @Nullable Instant heldUntil;
    private boolean lapsed;

    Claim(Cluster cluster, String fingerprint) {
        this.cluster = cluster;
        this.fingerprint = fingerprint;
        producer =
                cluster.newProducer(Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId(cluster.prefix())));
    }

    static String transactionalId(Prefix prefix) {
        return prefix.text() + "-rebuild";
    }

    /** Takes a number that no attempt has had, so nothing that an interrupted one left is ever read. */
    synchronized Generation take(Control control) {
        producer.initTransactions();
        generation = new Generation(control.read().newest().generation().number() + 1);
        announce(Instant.EPOCH);
        return generation;
    }

    /** Asks the monitors to stand still, for as long as this process lives. */
    @SuppressWarnings("FutureReturnValueIgnored") // A renewal that fails lets the hold lapse.
    synchronized void hold() {
        heldUntil = Instant.now().plus(LEASE);
        renew();
        renewer.scheduleWithFixedDelay(
                this::renew, SECONDS_BETWEEN_RENEWALS, SECONDS_BETWEEN_RENEWALS, TimeUnit.SECONDS);
    }

    /** Makes the generation current, together with its inheritance or not at all. */
    synchronized void complete(Handover handover) {
        renew();
        commit(Build.completed(generation, fingerprint), () -> {
            handover.write(producer);
            if (lapsed || heldUntil == null || Instant.now().isAfter(heldUntil)) {
                throw new InputException(
                        "The switch took too long, and the monitors have gone on with the old totals: run 'rebuild' again.");
            }
        });
        heldUntil = null;
    }

    /** Lets the monitors go on, if they are held. */
    @Override
    public synchronized void close() {
        renewer.shutdownNow();
        try {
            if (heldUntil != null) {
                heldUntil = null;
                announce(Instant.EPOCH);
            }
        } catch (KafkaException | InputException | IllegalStateException e) {
            LOG.debug("The hold is left to lapse", e);
        } finally {
            producer.close(Duration.ofSeconds(2));
        }
    }

    private synchronized void renew() {
        Instant before = heldUntil;
        if (before != null) {
            Instant until = Instant.now().plus(LEASE);
            announce(until);
            lapsed |= Instant.now().isAfter(before);
            heldUntil = until;
        }
    }

    private void announce(Instant holdUntil) {
        commit(new Build(generation, fingerprint, false, holdUntil), () -> {});
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A failure fails the commit.
    private void commit(Build build, Runnable alongside) {
        try {
            producer.beginTransaction();
            alongside.run();
            Message message = ControlRecords.write(build);
            producer.send(new ProducerRecord<>(cluster.nameOf(Topic.CONTROL), message.key(), message.value()));
            producer.commitTransaction();
        } catch (KafkaException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof ProducerFencedException || cause instanceof InvalidProducerEpochException) {
                    throw new InputException(
                            "Another rebuild has taken over from this one, which has changed nothing.", e);
                }
            }
            throw e;
        }
    }
}
