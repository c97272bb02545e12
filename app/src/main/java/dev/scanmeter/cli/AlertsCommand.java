package dev.scanmeter.cli;

import dev.scanmeter.report.AlertReport;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "alerts",
        description = "Lists the alerts that the monitor raised, or that a log would raise.",
        subcommands = TestAlertCommand.class,
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter alerts --top 10",
            "  scanmeter alerts --config data/scanmeter.yaml --from data/october.jsonl",
            "  scanmeter alerts test --config scanmeter.yaml"
        })
final class AlertsCommand implements Callable<Integer> {
    @Mixin
    private QuestionOptions options;

    @Override
    public Integer call() {
        return options.ask("api/alerts", new Flags(), AlertReport::new);
    }
}
