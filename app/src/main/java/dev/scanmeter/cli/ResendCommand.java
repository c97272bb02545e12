package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.ledger.Sampling;
import dev.scanmeter.model.Figures;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.pipeline.CostStage;
import dev.scanmeter.pipeline.Excess;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.Rejects;
import dev.scanmeter.stream.Rejects.Reject;
import java.io.PrintWriter;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "resend",
        description = "Sends the rejects that can now be read to the runs topic. Give it the monitor's configuration.")
final class ResendCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @ParentCommand
    private RejectsCommand parent;

    @Mixin
    private KafkaOption kafka;

    @Mixin
    private ConfigOption config;

    @Override
    public Integer call() {
        Configuration configuration = config.load();
        try (Cluster cluster = kafka.connect(configuration);
                Rejects rejects = new Rejects(cluster)) {
            List<Reject> chosen = parent.chosen(rejects.list());
            Rejects.Resending done = rejects.resend(chosen, readableUnder(configuration, chosen));
            PrintWriter out = command.commandLine().getOut();
            out.println("Now readable, and sent again: " + Figures.count(done.sent()) + " of "
                    + Figures.counted(chosen.size(), "reject") + ".");
            if (done.unreadable() > 0) {
                out.println("Still unreadable, and not sent: " + Figures.count(done.unreadable())
                        + ". 'scanmeter rejects --records' prints them, to be mended.");
            }
            if (done.gone() > 0) {
                out.println(RejectsCommand.gone(done.gone()));
            }
            return done.sent() == chosen.size() ? Scanmeter.DONE : Scanmeter.RECORDS_REJECTED;
        }
    }

    /** The tables' sources may be slow or out of reach, so they are read only where they can decide. */
    private static Predicate<byte[]> readableUnder(Configuration configuration, List<Reject> chosen) {
        CostStage stage = new CostStage(configuration, Set.of());
        Catalogs catalogs = chosen.stream().map(Reject::reason).anyMatch(Excess::isCauseOf)
                ? Catalogs.load(configuration)
                : Catalogs.EMPTY;
        return record ->
                stage.process(record, catalogs, Sampling.NONE).rejection().isEmpty();
    }
}
