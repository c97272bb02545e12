package dev.scanmeter.stream;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.Fingerprint;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.ControlRecords.Build;
import dev.scanmeter.wire.ControlRecords.Instance;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** The steps by which a new generation replaces the current one, in their order. */
public final class Rebuild implements AutoCloseable {
    /** Longer than a killed member stays in its group. */
    private static final Duration FOR_A_DEAD_REBUILD = Duration.ofSeconds(13);

    private static final Duration FOR_MONITORS = Duration.ofMinutes(2);

    private final Cluster cluster;
    private final Configuration configuration;
    private final Control control;
    private final Claim claim;
    private final Set<String> monitors = new HashSet<>();
    private final Set<String> receivers = new HashSet<>();
    private Generation next = Generation.FIRST;

    public Rebuild(Cluster cluster, Configuration configuration) {
        this.cluster = cluster;
        this.configuration = configuration;
        control = new Control(cluster);
        claim = new Claim(cluster, Fingerprint.of(configuration));
    }

    /** Refuses if runs are missing, or another rebuild is at work. Returns the generation to build. */
    public Generation begin() {
        checkHistory();
        Build newest = control.read().newest();
        if (!newest.complete() && !within(FOR_A_DEAD_REBUILD, () -> isStill(newest.generation()))) {
            throw new InputException("Another rebuild is at work, on generation "
                    + newest.generation().number() + ": wait for it, or stop it.");
        }
        next = claim.take(control);
        return next;
    }

    /** Returns once no monitor processes or notifies. Their totals stay readable. */
    public void holdMonitors() {
        Roster roster = control.read();
        Generation current = roster.current().generation();
        control.processing(roster.instances(), current).forEach(instance -> monitors.add(instance.name()));
        roster.instances().stream()
                .filter(instance -> !instance.processing())
                .forEach(instance -> monitors.add(instance.name()));
        claim.hold();
        if (!within(FOR_MONITORS, () -> isStill(current))) {
            throw new InputException("A monitor did not stand still for the switch, so nothing has changed: "
                    + "check that its clock is right, and run 'rebuild' again.");
        }
    }

    /** The new generation's stream must have been closed. */
    public void switchOver() {
        checkHistory();
        Handover handover =
                new Handover(cluster, configuration, control.read().current().generation(), next);
        receivers.addAll(handover.receivers());
        claim.complete(handover);
    }

    /** Waits for the monitors that were running to show the new totals, and returns what each last said. */
    public List<Instance> awaitMonitors() {
        within(
                FOR_MONITORS,
                () -> monitors().stream()
                        .allMatch(instance -> instance.generation().equals(next)));
        return monitors();
    }

    /** Removes the earlier generations, and returns those that something still runs. */
    public List<Generation> tidy() {
        List<Generation> kept = new ArrayList<>();
        Roster roster = control.read();
        for (Build build : roster.builds()) {
            if (build.generation().number() < next.number()) {
                if (Leftovers.remove(cluster, build.generation(), receivers)) {
                    control.remove(build);
                } else {
                    kept.add(build.generation());
                }
            }
        }
        // One that is alive writes its record again.
        roster.instances().stream()
                .filter(instance -> !instance.generation().equals(next))
                .forEach(control::remove);
        return kept;
    }

    @Override
    public void close() {
        try (control) {
            claim.close();
        }
    }

    private List<Instance> monitors() {
        return control.read().instances().stream()
                .filter(instance -> monitors.contains(instance.name()))
                .toList();
    }

    private boolean isStill(Generation generation) {
        return Groups.membersOf(cluster, generation).isEmpty();
    }

    private void checkHistory() {
        String runs = cluster.nameOf(Topic.RUNS);
        try (KafkaConsumer<byte[], byte[]> reader = cluster.newReader()) {
            List<TopicPartition> partitions = Consumers.partitions(reader.partitionsFor(runs));
            long lost = reader.beginningOffsets(partitions).values().stream()
                    .mapToLong(Long::longValue)
                    .sum();
            if (lost > 0) {
                throw new InputException(
                        "The topic " + runs + " no longer holds its first " + Figures.counted(lost, "record")
                                + ", so a rebuild would lose spend: the totals stay as they are.");
            }
        }
    }

    private static boolean within(Duration patience, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(patience);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                return false;
            }
            Cluster.pause(Duration.ofMillis(100));
        }
        return true;
    }
}
