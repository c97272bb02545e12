package dev.scanmeter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.model.Figures;
import dev.scanmeter.model.InputException;
import dev.scanmeter.wire.FormatException;
import java.io.PrintWriter;
import java.util.Objects;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It turns each expected failure into one sentence and an exit status. */
@Command(
        name = "scanmeter",
        description = "Prices each warehouse query as it finishes, adds the spend up, and alerts on budgets.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Scanmeter.Version.class,
        usageHelpAutoWidth = true,
        sortOptions = false,
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            BrokerCommand.class,
            ReplayCommand.class,
            RejectsCommand.class,
            RebuildCommand.class,
            TopicsCommand.class,
            TablesCommand.class,
            ReportCommand.class,
            AlertsCommand.class,
            AdviseCommand.class,
            ExplainCommand.class,
            CheckCommand.class,
            CompletionCommand.class
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Done",
            "1:A query failed check: it is past a limit, or cannot be priced",
            "2:Wrong usage, configuration or file, or Kafka or the monitor cannot be reached",
            "3:Done, but records were rejected",
            "70:A fault in Scanmeter itself"
        })
public final class Scanmeter {
    static final int DONE = 0;
    static final int LIMIT_PASSED = 1;
    static final int WRONG_INPUT = 2;
    static final int RECORDS_REJECTED = 3;
    private static final int FAULT = 70;

    private Scanmeter() {}

    public static void main(String[] args) {
        System.exit(run(new PrintWriter(System.out, true, UTF_8), new PrintWriter(System.err, true, UTF_8), args));
    }

    /** Runs a command, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        return new CommandLine(new Scanmeter())
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((wrong, unused) -> explainUsage(wrong))
                .setExecutionExceptionHandler(Scanmeter::explain)
                .execute(args);
    }

    private static int explainUsage(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        if (command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
            return WRONG_INPUT;
        }
        command.getErr().println("scanmeter: " + wrong.getMessage());
        UnmatchedArgumentException.printSuggestions(wrong, command.getErr());
        command.getErr().println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        return WRONG_INPUT;
    }

    private static int explain(Exception failure, CommandLine command, ParseResult unused) {
        if (failure instanceof InputException || failure instanceof FormatException) {
            command.getErr().println("scanmeter: " + Figures.printable(String.valueOf(failure.getMessage())));
            return WRONG_INPUT;
        }
        if (failure instanceof KafkaException) {
            command.getErr().println("scanmeter: Kafka could not be used: " + failure.getMessage());
            return WRONG_INPUT;
        }
        failure.printStackTrace(command.getErr());
        return FAULT;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Scanmeter.class.getPackage().getImplementationVersion();
            return new String[] {"scanmeter " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
