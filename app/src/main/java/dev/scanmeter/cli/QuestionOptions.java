package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.Parameters;
import dev.scanmeter.report.Question;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What the commands that ask about spend share: which runs, and whether the monitor or some files answer. */
final class QuestionOptions {
    @Option(
            names = "--month",
            paramLabel = "YYYY-MM",
            description = "Only this month. A tile log's runs are spread over it.")
    private @Nullable String month;

    @Option(names = "--since", paramLabel = "YYYY-MM-DD", description = "From this day on.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "YYYY-MM-DD", description = "Up to and including this day.")
    private @Nullable String until;

    @Option(
            names = "--where",
            paramLabel = "NAME=VALUE",
            description = "Only these, as in dashboard=Marketing, kind=pipeline, user=... or label:team=.... "
                    + "Repeat it: values of one name are alternatives.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--top", paramLabel = "N", description = "Show N rows: the costliest, or the latest alerts.")
    private @Nullable String top;

    @Option(
            names = "--from",
            paramLabel = "FILE",
            arity = "1..*",
            description = "Work from these logs (- is standard input), with no monitor and no broker.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:SCANMETER_URL:-" + ServeCommand.USUAL_URL + "}",
            description = "The running monitor (default: $$SCANMETER_URL, else " + ServeCommand.USUAL_URL + ").")
    private URI url;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    /** Prints the answer, and returns the exit status. */
    int ask(String path, Flags own, Function<Parameters, Question> questionOf) {
        Parameters parameters = own.set("month", month)
                .set("since", since)
                .set("until", until)
                .set("top", top)
                .setAll("where", where)
                .parameters();
        Question question = questionOf.apply(parameters);
        Rejections rejections = new Rejections(output.messages());
        JsonNode answer = files.isEmpty()
                ? new MonitorClient(url).get(path, parameters)
                : Offline.answer(
                        question, config.load(), files, parameters.month().orElse(null), rejections);
        output.print(answer, question.parts(answer));
        return rejections.finish();
    }
}
