package dev.scanmeter.cli;

import dev.scanmeter.stream.EmbeddedBroker;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "broker",
        description = "Runs only the one-node Kafka, for monitors in other processes. It has no authentication.",
        footerHeading = "%nExamples:%n",
        footer = {"  scanmeter broker", "  scanmeter broker --listen kafka --data-dir /srv/kafka"})
final class BrokerCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command;

    @Option(
            names = "--listen",
            paramLabel = "HOST",
            description =
                    "The name or address that it listens on, and that clients reach it by (default: ${DEFAULT-VALUE}).")
    private String host = EmbeddedBroker.LOOPBACK;

    @Option(names = "--kafka-port", paramLabel = "PORT", description = "Its port (default: ${DEFAULT-VALUE}).")
    private int port = KafkaOption.EMBEDDED_PORT;

    // Apart from the monitor's directory, so that both can run on one machine with their defaults.
    @Option(names = "--data-dir", paramLabel = "DIR", description = "For the topics (default: ${DEFAULT-VALUE}).")
    private Path directory = DataDirectory.lasting().resolve("broker");

    @Override
    public Integer call() {
        Lifetime.run(lifetime -> {
            DataDirectory data = lifetime.own(new DataDirectory(directory));
            EmbeddedBroker broker = lifetime.own(new EmbeddedBroker(data.kafka(), host, port));
            command.commandLine()
                    .getOut()
                    .println("Kafka is listening at " + broker.address() + ", with data in " + directory
                            + ". Ctrl-C stops.");
            lifetime.pause(Long.MAX_VALUE);
        });
        return Scanmeter.DONE;
    }
}
