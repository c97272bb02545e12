package dev.scanmeter.cli;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.report.Parameters;
import dev.scanmeter.report.Sites;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands that price SQL before it runs share. */
final class TrialOptions {
    @Option(names = "--warehouse", paramLabel = "NAME", description = "Where it runs (default: the first).")
    private @Nullable String warehouse;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "When it runs, for CURRENT_DATE and the rate (default: now).")
    private @Nullable String time;

    @Option(
            names = "--uses",
            paramLabel = "COLUMN,...",
            description = "The columns that the chart shows, so that SELECT * can be rewritten.")
    private List<String> uses = new ArrayList<>();

    /** Only the tables of a warehouse that is asked for are loaded. */
    static Sites sitesOf(Configuration configuration) {
        return new Sites(
                configuration,
                name -> Catalogs.load(configuration.warehouses().stream()
                        .filter(settings -> settings.warehouse().name().equals(name))
                        .findFirst()
                        .orElseThrow()));
    }

    Parameters parameters(Flags own) {
        return own.set("warehouse", warehouse)
                .set("at", time)
                .setAll("uses", uses)
                .parameters();
    }
}
