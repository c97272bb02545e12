package dev.scanmeter.cli;

import dev.scanmeter.report.AdviceReport;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "advise",
        description =
                "Says why queries are expensive, and prices the fixes, from the running monitor or straight from logs.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter advise --month 2026-10 --min-saving 5",
            "  scanmeter advise --where \"dashboard=Store live ops\" --format markdown",
            "  scanmeter advise --config data/scanmeter.yaml --from data/october.jsonl"
        })
final class AdviseCommand implements Callable<Integer> {
    @Option(names = "--by", paramLabel = "WHAT", description = "tile (the default), dashboard or table.")
    private @Nullable String by;

    @Option(names = "--min-saving", paramLabel = "DOLLARS", description = "Leave out fixes that save less a month.")
    private @Nullable String minSaving;

    @Mixin
    private QuestionOptions options;

    @Override
    public Integer call() {
        return options.ask("api/advice", new Flags().set("by", by).set("min-saving", minSaving), AdviceReport::new);
    }
}
