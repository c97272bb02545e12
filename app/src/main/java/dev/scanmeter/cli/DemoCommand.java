package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.cli.demo.LiveRuns;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.logs.RunReader;
import dev.scanmeter.logs.RunWriter;
import dev.scanmeter.report.AdviceReport;
import dev.scanmeter.report.AlertReport;
import dev.scanmeter.report.Parameters;
import dev.scanmeter.report.Question;
import dev.scanmeter.report.SpendReport;
import dev.scanmeter.serve.Totals;
import dev.scanmeter.stream.EmbeddedBroker;
import dev.scanmeter.stream.Progress;
import dev.scanmeter.stream.Sender;
import dev.scanmeter.wire.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Runs the monitor on a temporary directory, replays a synthetic October through Kafka, "
                + "prints the bill with its cause and fix, and keeps synthetic runs coming.")
final class DemoCommand implements Callable<Integer> {
    private static final List<String> OCTOBER = List.of("2026-10");
    private static final long MILLIS_BETWEEN_RUNS = 2000;

    @Option(names = "--exit", description = "Stop after the bill.")
    private boolean exit;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "For the page, the API and the metrics (default: " + ServeCommand.PORT + " if free).")
    private @Nullable Integer port;

    @Option(
            names = "--kafka-port",
            paramLabel = "PORT",
            description = "For Kafka (default: " + KafkaOption.EMBEDDED_PORT + " if free).")
    private @Nullable Integer kafkaPort;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Path data = Path.of(System.getProperty("scanmeter.home", ""), "data");
        Supplier<Configuration> file =
                () -> config.isGiven() ? config.load() : Configuration.load(data.resolve("scanmeter.yaml"));
        Configuration configuration = file.get();
        Lifetime.run(lifetime -> {
            Monitor.Site site = new Monitor.Site(
                    DataDirectory.temporary("scanmeter-demo-", lifetime),
                    EmbeddedBroker.LOOPBACK,
                    port == null ? freeOrAny(ServeCommand.PORT) : port,
                    Optional.empty(),
                    kafkaPort == null ? freeOrAny(KafkaOption.EMBEDDED_PORT) : kafkaPort);
            output.messages().println("Starting Kafka and the monitor, and publishing the table's blocks.");
            Monitor monitor = new Monitor(configuration, file, site, lifetime);
            Sender sender = lifetime.own(new Sender(monitor.cluster(), Topic.RUNS));
            new Replay(new RunReader(configuration.zone(), List.of()), sender, output.messages(), Schedule.AT_ONCE)
                    .send(data.resolve("october.jsonl"), null);
            monitor.awaitReady();
            Progress.awaitCounted(monitor.cluster());
            printBill(monitor.totals());
            if (!exit) {
                keepRunsComing(monitor, sender, lifetime);
            }
        });
        return Scanmeter.DONE;
    }

    private void printBill(Totals totals) {
        output.say("\nThe bill for October 2026 (synthetic data)\n");
        Question bill = new SpendReport(new Parameters(Map.of("month", OCTOBER)));
        JsonNode answer = answer(bill, totals);
        output.print(answer, bill.parts(answer));

        output.say("\nBudget alerts\n");
        Question alerts = new AlertReport(new Parameters(Map.of("month", OCTOBER, "top", List.of("6"))));
        JsonNode latest = answer(alerts, totals);
        output.show(latest, alerts.parts(latest));

        output.say("\nThe cause, and the fix\n");
        Question advice = new AdviceReport(
                new Parameters(Map.of("month", OCTOBER, "top", List.of("1"), "min-saving", List.of("0.10"))));
        JsonNode fixes = answer(advice, totals);
        output.show(fixes, advice.parts(fixes));
    }

    private static JsonNode answer(Question question, Totals totals) {
        return totals.latest().read(spending -> question.answer(spending, totals.sites()));
    }

    private void keepRunsComing(Monitor monitor, Sender sender, Lifetime lifetime) {
        output.say("\nSynthetic runs now keep coming, on " + monitor.cluster().nameOf(Topic.RUNS) + " at "
                + monitor.cluster().address() + ". Ctrl-C stops.");
        output.say("  The live page:    " + monitor.url() + "/?month=" + OCTOBER.get(0));
        output.say("  Spend by tile:    scanmeter report --by tile --url " + monitor.url());
        LiveRuns runs = new LiveRuns(1);
        while (true) {
            sender.send(RunWriter.toJson(runs.next(Instant.now())));
            lifetime.pause(MILLIS_BETWEEN_RUNS);
        }
    }

    private static int freeOrAny(int usual) {
        try {
            return EmbeddedBroker.freePort(EmbeddedBroker.LOOPBACK, usual);
        } catch (IOException inUse) {
            return 0;
        }
    }
}
