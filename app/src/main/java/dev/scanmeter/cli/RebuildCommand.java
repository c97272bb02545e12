package dev.scanmeter.cli;

import dev.scanmeter.budget.Vitals;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.Fingerprint;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.InputException;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.Meter;
import dev.scanmeter.stream.Progress;
import dev.scanmeter.stream.Rebuild;
import dev.scanmeter.stream.TableReloader;
import dev.scanmeter.stream.Topics;
import dev.scanmeter.wire.ControlRecords.Instance;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Topic;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "rebuild",
        description = "Costs all the runs again, after a change of rates, rules or tables. "
                + "The old totals stay readable until the new ones are whole, and nobody is notified again.",
        footerHeading = "%nExample:%n",
        footer = "  scanmeter rebuild --config prod.yaml --bootstrap-server broker:9092")
final class RebuildCommand implements Callable<Integer> {
    private static final int SECONDS_BETWEEN_LINES = 5;

    @Spec
    private CommandSpec command;

    @Mixin
    private ConfigOption config;

    @Mixin
    private KafkaOption kafka;

    @Override
    public Integer call() {
        if (!config.isGiven()) {
            throw new InputException("rebuild needs the configuration to cost the runs by: give it --config.");
        }
        Configuration configuration = config.load();
        Lifetime.run(lifetime -> {
            Cluster cluster = lifetime.own(kafka.connect(configuration));
            new Topics(cluster, configuration.retentionDays()).prepare(Topic.values());
            Rebuild rebuild = lifetime.own(new Rebuild(cluster, configuration));
            Generation next = rebuild.begin();
            tell("Publishing the tables, and building generation " + next.number() + " with the configuration "
                    + Fingerprint.of(configuration) + ".");
            build(cluster, configuration, next, rebuild, lifetime);
            rebuild.switchOver();
            command.commandLine()
                    .getOut()
                    .println("The totals are restated: generation " + next.number() + " is current.");
            rebuild.awaitMonitors().forEach(monitor -> tellOf(monitor, next));
            tidy(rebuild);
        });
        return Scanmeter.DONE;
    }

    /** It catches up a second time once the monitors stand still, so it has every run that they have shown. */
    @SuppressWarnings("FutureReturnValueIgnored") // It ends with the build.
    private void build(
            Cluster cluster, Configuration configuration, Generation next, Rebuild rebuild, Lifetime lifetime) {
        Path state = DataDirectory.temporary("scanmeter-rebuild-", lifetime);
        TableReloader tables = lifetime.own(new TableReloader(cluster, configuration));
        for (Vitals.TableAge table : tables.ages()) {
            if (!table.failure().isEmpty()) {
                throw new InputException(
                        "The tables could not be published, so nothing has changed: " + table.failure());
            }
        }
        Meter.Place place = new Meter.Place(next, state, "rebuild-" + UUID.randomUUID());
        Meter meter = lifetime.own(Meter.silent(cluster, configuration, place, lifetime::fail));
        ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor();
        lifetime.own(ticker::shutdownNow);
        ticker.scheduleWithFixedDelay(
                () -> meter.vitals()
                        .ifPresent(vitals -> tell(Figures.counted(vitals.lagRecords(), "record") + " still to cost.")),
                SECONDS_BETWEEN_LINES,
                SECONDS_BETWEEN_LINES,
                TimeUnit.SECONDS);
        while (!meter.isRunning()) {
            lifetime.pause(20);
        }
        Progress.awaitCounted(cluster, next);
        ticker.shutdownNow();
        tell("Caught up. Switching.");
        rebuild.holdMonitors();
        Progress.awaitCounted(cluster, next);
        meter.close();
    }

    private void tellOf(Instance monitor, Generation next) {
        if (!monitor.generation().equals(next)) {
            tell("The monitor " + monitor.name()
                    + " has not moved yet. If it is running, it shows the old totals until it has read the new.");
        } else if (!monitor.processing()) {
            tell("The monitor " + monitor.name()
                    + " shows the new totals, but costs no runs until its configuration file matches this one.");
        }
    }

    private void tidy(Rebuild rebuild) {
        try {
            rebuild.tidy()
                    .forEach(kept ->
                            tell("Generation " + kept.number() + " is still in use; the next rebuild removes it."));
        } catch (KafkaException | InputException e) {
            tell("The old generation could not be removed (" + e.getMessage() + "); the next rebuild tries again.");
        }
    }

    private void tell(String message) {
        command.commandLine().getErr().println(Figures.printable(message));
    }
}
