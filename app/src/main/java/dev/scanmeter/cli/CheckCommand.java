package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.files.NamedSql;
import dev.scanmeter.files.SqlTree;
import dev.scanmeter.model.InputException;
import dev.scanmeter.report.Baseline;
import dev.scanmeter.report.CheckReport;
import dev.scanmeter.report.Json;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description =
                "Prices queries by the month before they are published, and fails past a limit. It needs no monitor.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  scanmeter check tile.sql --config scanmeter.yaml --every 1h --max-monthly 50",
            "  scanmeter check tiles --baseline ../main/tiles --format markdown",
            "  scanmeter check target/compiled --every 1d --url http://127.0.0.1:8642"
        })
final class CheckCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A query's file, a directory of .sql files or compiled dbt models, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--runs-per-month", paramLabel = "N", description = "How often each query runs (default: 30).")
    private @Nullable String runs;

    @Option(
            names = "--every",
            paramLabel = "TIME",
            description = "Or the time between runs, as in 15m, 6h or 1d, in a month of 30 days.")
    private @Nullable String every;

    @Option(names = "--max-monthly", paramLabel = "DOLLARS", description = "The most that each query may cost a month.")
    private @Nullable String maxMonthly;

    @Option(names = "--max-total", paramLabel = "DOLLARS", description = "The most that all together may cost a month.")
    private @Nullable String maxTotal;

    @Option(names = "--max-bytes", paramLabel = "SIZE", description = "The most that one run may scan, as in 10GiB.")
    private @Nullable String maxBytes;

    @Option(names = "--allow-unpriced", description = "Pass a query that cannot be priced.")
    private boolean allowUnpriced;

    @Option(
            names = "--baseline",
            paramLabel = "PATH",
            description = "Show the change from the old SQL (a file or a directory), or from an earlier .json output.")
    private @Nullable Path baseline;

    @Option(names = "--min-saving", paramLabel = "DOLLARS", description = "Leave out fixes that save less a month.")
    private @Nullable String minSaving;

    @Option(
            names = "--from",
            paramLabel = "LOG",
            arity = "1..*",
            description = "Price what the tables cannot from earlier runs in these logs.")
    private List<Path> logs = new ArrayList<>();

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:SCANMETER_URL}",
            description = "Or from the runs that this monitor has counted (default: $$SCANMETER_URL, else none).")
    private @Nullable URI url;

    @Mixin
    private TrialOptions trial;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Flags limits = new Flags()
                .set("runs-per-month", runs)
                .set("every", every)
                .set("max-monthly", maxMonthly)
                .set("max-total", maxTotal)
                .set("max-bytes", maxBytes)
                .set("allow-unpriced", String.valueOf(allowUnpriced))
                .set("min-saving", minSaving);
        CheckReport check = new CheckReport(
                trial.parameters(limits),
                queries(),
                Optional.ofNullable(baseline).map(this::baselineAt));
        Rejections rejections = new Rejections(output.messages());
        Optional<MonitorClient> monitor = Optional.ofNullable(url)
                .filter(given -> !given.toString().isEmpty())
                .map(MonitorClient::new);
        JsonNode answer = logs.isEmpty()
                ? check.answerWith(
                        flags -> monitor.map(client -> client.get("api/report", flags))
                                .orElseGet(() -> Json.answer(List.of())),
                        TrialOptions.sitesOf(config.load()))
                : Offline.answer(check, config.load(), logs, null, rejections);
        output.print(answer, check.parts(answer));
        if (answer.path("unpriced").asLong() > 0 && !config.isGiven()) {
            output.messages().println("No --config was given, so no table is known.");
        }
        int status = rejections.finish();
        return answer.path("passed").asBoolean() ? status : Scanmeter.LIMIT_PASSED;
    }

    /** A gate that found nothing to check must not pass. */
    private List<NamedSql> queries() {
        Map<Path, NamedSql> byFile = new LinkedHashMap<>();
        for (Path given : files) {
            List<NamedSql> found = SqlTree.read(given);
            if (found.isEmpty()) {
                throw new InputException(given + " holds no .sql file to check.");
            }
            found.forEach(query ->
                    byFile.putIfAbsent(Path.of(query.key()).toAbsolutePath().normalize(), query));
        }
        return List.copyOf(byFile.values());
    }

    private Baseline baselineAt(Path path) {
        List<NamedSql> old = SqlTree.read(path);
        boolean isFile = !Files.isDirectory(path);
        boolean isAnswer = isFile
                && (path.toString().toLowerCase(Locale.ROOT).endsWith(".json")
                        || old.get(0).sql().matches("(?s)\\s*\\{\\s*\"rows\".*"));
        List<Path> above = files.stream()
                .filter(file -> !Files.isDirectory(file))
                .flatMap(file -> Stream.iterate(file.toAbsolutePath().getParent(), Objects::nonNull, Path::getParent))
                .distinct()
                .toList();
        Predicate<String> stillExists =
                name -> above.stream().anyMatch(directory -> new File(directory.toFile(), name).exists());
        return isAnswer ? Baseline.ofAnswer(old.get(0), stillExists) : Baseline.ofSql(old, isFile, stillExists);
    }
}
