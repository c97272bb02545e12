package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.files.SqlFile;
import dev.scanmeter.report.ExplanationReport;
import dev.scanmeter.report.ExplanationView;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description =
                "Prices one query, and shows the columns and blocks that it reads, which filters skip, and the fixes. It needs no monitor.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter explain tile.sql --config scanmeter.yaml",
            "  scanmeter explain \"SELECT * FROM app_events\" --config data/scanmeter.yaml"
        })
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SQL_OR_FILE", description = "The query, a file that holds it, or - for standard input.")
    private String query;

    @Mixin
    private TrialOptions trial;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        JsonNode answer = ExplanationReport.withFixes(
                SqlFile.textOf(query), trial.parameters(new Flags()), TrialOptions.sitesOf(config.load()));
        output.print(answer, ExplanationView.of(answer));
        return Scanmeter.DONE;
    }
}
