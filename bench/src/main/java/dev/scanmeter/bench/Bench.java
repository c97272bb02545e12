package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Workload;
import dev.scanmeter.bench.rig.Broker;
import dev.scanmeter.bench.rig.Rig;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs suites, and prints their medians as Markdown. Any total that is wrong ends it with an error. */
@Command(name = "bench/run", description = "Times Scanmeter and its peers on synthetic inputs.")
public final class Bench implements Callable<Integer> {
    /** A group of figures. */
    enum Suite {
        PEERS,
        VARYING,
        BIGQUERY,
        TRINO,
        LATENCY,
        ESTIMATES,
        SQL,
        OFFLINE,
        GROWTH,
        FORMATS,
        SOURCES,
        INTERFACES
    }

    @Parameters(paramLabel = "SUITE", description = "Any of ${COMPLETION-CANDIDATES} (default: all).")
    private List<Suite> suites = List.of(Suite.values());

    @Option(names = "--rounds", description = "How often each figure is measured (default: ${DEFAULT-VALUE}).")
    private int rounds = 3;

    @Option(names = "--scale", description = "A factor for the size of the inputs (default: ${DEFAULT-VALUE}).")
    private double scale = 1;

    @Option(names = "--only", split = ",", description = "Races only these of ${COMPLETION-CANDIDATES}.")
    private List<Contender> only = List.of(Contender.values());

    @Option(names = "--sql", paramLabel = "DIR", description = "JSON Lines files of runs, for the SQL suite.")
    private @Nullable Path sql;

    @Option(names = "--help", usageHelp = true, description = "Prints this.")
    boolean help;

    private @Nullable Broker broker;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        Runtime.getRuntime()
                .addShutdownHook(
                        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly)));
        try (Rig rig = new Rig(rounds, scale)) {
            try {
                for (Suite suite : suites) {
                    run(suite, rig);
                }
            } finally {
                if (broker != null) {
                    broker.close();
                }
            }
        }
        return 0;
    }

    private void run(Suite suite, Rig rig) throws Exception {
        switch (suite) {
            case PEERS -> race(rig, Workload.REPEATED, Contender.values());
            case VARYING -> race(rig, Workload.VARYING, Contender.SCANMETER);
            case BIGQUERY -> race(rig, Workload.BIGQUERY, Contender.SCANMETER, Contender.JSON);
            case TRINO -> race(rig, Workload.TRINO, Contender.SCANMETER, Contender.JSON);
            case LATENCY -> Latency.measure(rig, broker(rig));
            case ESTIMATES -> Estimates.measure(rig);
            case OFFLINE -> Offline.measure(rig);
            case GROWTH -> Growth.measure(rig);
            case FORMATS -> Offline.measureFormats(rig);
            case SOURCES -> Sources.measure(rig);
            case INTERFACES -> Interfaces.measure(rig, broker(rig));
            case SQL -> {
                if (sql == null) {
                    System.err.println("The SQL suite is left out: it needs --sql.");
                } else {
                    Analysis.measure(rig, sql);
                }
            }
        }
    }

    private void race(Rig rig, Workload workload, Contender... contenders) throws Exception {
        Throughput.measure(
                rig,
                broker(rig),
                workload,
                Stream.of(contenders).filter(only::contains).toList());
    }

    private Broker broker(Rig rig) throws Exception {
        if (broker == null) {
            broker = new Broker(rig);
            Throughput.warmUp(rig, broker);
        }
        return broker;
    }
}
