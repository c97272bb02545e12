package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.ReceiverSettings;
import dev.scanmeter.model.InputException;
import dev.scanmeter.report.Column;
import dev.scanmeter.report.Json;
import dev.scanmeter.report.View;
import dev.scanmeter.serve.notify.Answer;
import dev.scanmeter.serve.notify.Receiver;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Sends a test alert straight to the receivers, with no monitor and no broker.",
        exitCodeList = {"0:Every receiver took it", "2:One did not, or wrong usage or configuration"})
final class TestAlertCommand implements Callable<Integer> {
    private static final String NO_RECEIVERS =
            "No receivers are configured: list them under 'receivers' in the file given with --config.";
    private static final String SENT = "sent";
    private static final View VIEW = View.of(
            List.of(
                    Column.text("Receiver", "key"),
                    Column.text("Kind", "kind"),
                    Column.text("Status", "status"),
                    Column.text("Answer", "answer")),
            NO_RECEIVERS);

    @Parameters(paramLabel = "RECEIVER", description = "Only these (default: all).")
    private List<String> names = new ArrayList<>();

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Configuration configuration = config.load();
        String page = configuration.publicUrl().map(URI::toString).orElse(ServeCommand.USUAL_URL);
        List<ObjectNode> rows = chosen(configuration.receivers()).stream()
                .map(receiver -> row(receiver, new Receiver(receiver).sendTest(page)))
                .toList();
        output.print(Json.answer(rows), VIEW);
        return rows.stream().allMatch(row -> row.path("status").asText().equals(SENT))
                ? Scanmeter.DONE
                : Scanmeter.WRONG_INPUT;
    }

    private List<ReceiverSettings> chosen(List<ReceiverSettings> all) {
        if (all.isEmpty()) {
            throw new InputException(NO_RECEIVERS);
        }
        return names.isEmpty()
                ? all
                : names.stream().map(name -> named(name, all)).distinct().toList();
    }

    private static ReceiverSettings named(String name, List<ReceiverSettings> all) {
        return all.stream()
                .filter(receiver -> receiver.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InputException("There is no receiver '" + name + "'; the receivers are "
                        + all.stream().map(ReceiverSettings::name).collect(Collectors.joining(", ")) + "."));
    }

    private static ObjectNode row(ReceiverSettings receiver, Answer answer) {
        return Json.row(receiver.name())
                .put("kind", receiver.kind().key())
                .put("status", answer.outcome() == Answer.Outcome.SENT ? SENT : "failed")
                .put("answer", answer.text());
    }
}
