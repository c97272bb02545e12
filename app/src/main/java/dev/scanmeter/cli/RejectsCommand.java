package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.logs.JsonLine;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.InputException;
import dev.scanmeter.report.Column;
import dev.scanmeter.report.Json;
import dev.scanmeter.report.View;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.Rejects;
import dev.scanmeter.stream.Rejects.Reject;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

@Command(
        name = "rejects",
        description = "Lists the records that could not be read, with the reasons.",
        subcommands = ResendCommand.class,
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter rejects --top 10",
            "  scanmeter rejects --reason finished_at --records > mend.jsonl",
            "  scanmeter rejects resend --config scanmeter.yaml"
        })
final class RejectsCommand implements Callable<Integer> {
    private static final List<Column> COLUMNS = List.of(
            Column.text("Place", "key"), Column.text("Rejected at", "rejected_at"), Column.text("Reason", "reason"));

    @Spec
    private CommandSpec command;

    @Option(names = "--top", paramLabel = "N", scope = ScopeType.INHERIT, description = "Only the latest N.")
    private int top = Integer.MAX_VALUE;

    @Option(
            names = "--reason",
            paramLabel = "TEXT",
            scope = ScopeType.INHERIT,
            description = "Only those whose reason has this text.")
    private String reason = "";

    @Option(
            names = "--place",
            paramLabel = "PARTITION:OFFSET",
            split = ",",
            scope = ScopeType.INHERIT,
            description = "Only those at these places.")
    private @Nullable List<String> places;

    @Option(
            names = "--records",
            description = "Print the records whole, SQL included, as JSON Lines to mend and give to 'replay'.")
    private boolean records;

    @Mixin
    private KafkaOption kafka;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        try (Cluster cluster = kafka.connect(config.load());
                Rejects rejects = new Rejects(cluster)) {
            List<Reject> all = rejects.list();
            if (records) {
                printRecords(rejects, chosen(all));
            } else {
                printList(chosen(all), all.size());
            }
            return Scanmeter.DONE;
        }
    }

    List<Reject> chosen(List<Reject> all) {
        if (top < 1) {
            throw new InputException("--top must be 1 or more, not " + top + ".");
        }
        String words = reason.toLowerCase(Locale.ROOT);
        return (places == null ? all : at(places, all))
                .stream()
                        .filter(reject ->
                                reject.reason().toLowerCase(Locale.ROOT).contains(words))
                        .limit(top)
                        .toList();
    }

    static String gone(int count) {
        return "Left out " + Figures.counted(count, "record") + " that the topics no longer hold.";
    }

    private static List<Reject> at(List<String> places, List<Reject> all) {
        Set<String> missing = new LinkedHashSet<>(places);
        List<Reject> found = all.stream()
                .filter(reject -> missing.remove(reject.place().label()))
                .toList();
        if (!missing.isEmpty()) {
            throw new InputException("No reject is waiting at " + String.join(" or ", missing)
                    + ": 'scanmeter rejects' lists the places.");
        }
        return found;
    }

    private void printRecords(Rejects rejects, List<Reject> chosen) {
        PrintWriter out = command.commandLine().getOut();
        int gone = rejects.read(chosen, (reject, record) -> out.println(JsonLine.of(record)));
        out.flush();
        if (gone > 0) {
            output.messages().println(gone(gone));
        }
    }

    private void printList(List<Reject> chosen, int waiting) {
        ObjectNode answer = Json.answer(chosen.stream()
                        .map(reject -> Json.row(reject.place().label())
                                .put(
                                        "rejected_at",
                                        reject.rejectedAt()
                                                .truncatedTo(ChronoUnit.SECONDS)
                                                .toString())
                                .put("reason", reject.reason()))
                        .toList())
                .put("waiting", waiting);
        List<String> notes = chosen.size() == waiting
                ? List.of()
                : List.of(
                        "Showing " + Figures.count(chosen.size()) + " of " + Figures.counted(waiting, "reject") + ".");
        output.print(
                answer,
                new View(COLUMNS, List.of(), waiting == 0 ? "No rejects are waiting." : "No reject matches.", notes));
    }
}
