package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.WarehouseSettings;
import dev.scanmeter.cost.Coster;
import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.SqlFile;
import dev.scanmeter.files.Times;
import dev.scanmeter.model.InputException;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.report.ExplanationReport;
import dev.scanmeter.report.ExplanationView;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description =
                "Prices one query, and shows the columns and blocks that it reads and which filters skip. It needs no monitor.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter explain tile.sql --config scanmeter.yaml",
            "  scanmeter explain \"SELECT * FROM app_events\" --config data/scanmeter.yaml"
        })
final class ExplainCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SQL_OR_FILE", description = "The query, a file that holds it, or - for standard input.")
    private String query;

    @Option(names = "--warehouse", paramLabel = "NAME", description = "Where it runs (default: the first).")
    private @Nullable String warehouse;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "When it runs, for CURRENT_DATE and the rate (default: now).")
    private @Nullable String time;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Configuration configuration = config.load();
        String sql = SqlFile.textOf(query);
        Instant at = instant(configuration.zone());
        WarehouseSettings settings = chosen(configuration.warehouses());
        Coster coster = new Coster(settings.warehouse(), configuration.zone());
        JsonNode answer = ExplanationReport.of(coster.explain(sql, at, Catalogs.load(settings)));
        output.print(answer, ExplanationView.of(answer));
        return Scanmeter.DONE;
    }

    private WarehouseSettings chosen(List<WarehouseSettings> warehouses) {
        List<String> names =
                warehouses.stream().map(settings -> settings.warehouse().name()).toList();
        return warehouses.stream()
                .filter(settings ->
                        warehouse == null || settings.warehouse().name().equalsIgnoreCase(warehouse))
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "--warehouse must be one of " + String.join(", ", names) + ", not '" + warehouse + "'."));
    }

    private Instant instant(ZoneId zone) {
        try {
            return time == null ? Instant.now() : Times.instant(time, zone);
        } catch (BadValueException e) {
            throw new InputException("--at " + e.problem() + ".", e);
        }
    }
}
