package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.Format;
import dev.scanmeter.report.Part;
import dev.scanmeter.report.View;
import java.io.BufferedWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How a command prints its results. */
final class Output {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), json, csv or markdown.")
    private Format format = Format.TABLE;

    void print(JsonNode answer, View view) {
        print(answer, List.of(view.over(answer)));
    }

    void print(JsonNode answer, List<Part> parts) {
        // The command's own writer flushes at each line, which a long table would wait on.
        PrintWriter out =
                new PrintWriter(new BufferedWriter(command.commandLine().getOut()));
        format.print(answer, parts, out);
        out.flush();
    }

    /** Adds text that only a person at a terminal needs. */
    void say(String line) {
        forPeople().println(line);
    }

    /** Adds an answer that only a person at a terminal needs. */
    void show(JsonNode answer, List<Part> parts) {
        Format.TABLE.print(answer, parts, forPeople());
    }

    PrintWriter messages() {
        return command.commandLine().getErr();
    }

    private PrintWriter forPeople() {
        return format == Format.TABLE ? command.commandLine().getOut() : messages();
    }
}
