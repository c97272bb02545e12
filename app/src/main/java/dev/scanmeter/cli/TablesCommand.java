package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.report.TablesReport;
import java.time.Instant;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "tables",
        description = "Lists the configured tables, as their metadata now stands.",
        subcommands = PublishCommand.class)
final class TablesCommand implements Callable<Integer> {
    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        JsonNode answer = TablesReport.of(config.load().warehouses(), Instant.now());
        output.print(answer, TablesReport.view(answer));
        return Scanmeter.DONE;
    }
}
