package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.stream.EmbeddedBroker;
import dev.scanmeter.wire.Topic;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "serve",
        description =
                "Runs the monitor: publishes the tables, costs each run on the runs topic, and serves the totals. "
                        + "With no cluster named, it runs a one-node Kafka inside.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter serve --config data/scanmeter.yaml",
            "  scanmeter serve --config prod.yaml --bootstrap-server broker:9092"
        })
final class ServeCommand implements Callable<Integer> {
    static final int PORT = 8642;
    static final String USUAL_URL = "http://" + EmbeddedBroker.LOOPBACK + ":" + PORT;

    @Spec
    private CommandSpec command;

    @Mixin
    private ConfigOption config;

    @Mixin
    private KafkaOption kafka;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "For the page, the API and the metrics (default: ${DEFAULT-VALUE}).")
    private int port = PORT;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "The address of that port (default: ${DEFAULT-VALUE}). Any but loopback needs a token.")
    private String host = EmbeddedBroker.LOOPBACK;

    @Option(
            names = "--kafka-port",
            paramLabel = "PORT",
            description = "For the Kafka inside (default: ${DEFAULT-VALUE}).")
    private int kafkaPort = KafkaOption.EMBEDDED_PORT;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "For this instance's state, and the topics of the Kafka inside (default: ${DEFAULT-VALUE}).")
    private Path directory = DataDirectory.lasting();

    @Override
    public Integer call() {
        Configuration configuration = config.load();
        Monitor.Site site = new Monitor.Site(directory, host, port, kafka.address(configuration), kafkaPort);
        Lifetime.run(lifetime -> {
            Monitor monitor = new Monitor(configuration, config::load, site, lifetime);
            monitor.awaitReady();
            PrintWriter out = command.commandLine().getOut();
            out.println("Reading runs from the topic " + monitor.cluster().nameOf(Topic.RUNS) + " at "
                    + monitor.cluster().address());
            out.println(
                    "The page and the API are at " + monitor.url() + ", with data in " + directory + ". Ctrl-C stops.");
            if (monitor.needsToken()) {
                out.println("That address is not loopback, so they need a token: the one in "
                        + (Tokens.given().isPresent() ? Tokens.VARIABLE : Tokens.fileIn(directory))
                        + ". Commands read it from " + Tokens.VARIABLE + ".");
            }
            lifetime.pause(Long.MAX_VALUE);
        });
        return Scanmeter.DONE;
    }
}
