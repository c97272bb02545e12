package dev.scanmeter.cli;

import dev.scanmeter.report.SpendReport;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Shows spend, from the running monitor or straight from logs.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter report --month 2026-10 --compare previous",
            "  scanmeter report --by tile --where \"dashboard=Store live ops\"",
            "  scanmeter report --config data/scanmeter.yaml --from data/october.jsonl"
        })
final class ReportCommand implements Callable<Integer> {
    @Option(
            names = "--by",
            paramLabel = "WHAT",
            description =
                    "dashboard (the default), tile, kind, user, day, week, month, pattern, table, warehouse, "
                            + "project, basis, label:KEY or run. A monitor keeps each day's 50 costliest runs; --from lists all.")
    private @Nullable String by;

    @Option(names = "--compare", paramLabel = "previous", description = "Add the period before, and the change.")
    private @Nullable String compare;

    @Mixin
    private QuestionOptions options;

    @Override
    public Integer call() {
        return options.ask("api/report", new Flags().set("by", by).set("compare", compare), SpendReport::new);
    }
}
