package dev.scanmeter.config;

import static dev.scanmeter.config.CommandSection.LIMIT;
import static dev.scanmeter.config.CommandSection.QUERY;

import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.catalog.TableSource;
import dev.scanmeter.catalog.bigquery.BigQueryCommand;
import dev.scanmeter.catalog.bigquery.BigQueryFiles;
import dev.scanmeter.files.ExternalCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a table's {@code bigquery}: files, or a command that prints them. */
final class BigQuerySection {
    private static final List<String> FILE_KEYS = List.of("partitions", "columns", "ddl", "table");
    private static final List<String> COMMAND_KEYS = List.of("command", "query", "every", "limit", "timeout", "cache");
    private static final String DATASET = "{dataset}";
    private static final int DEFAULT_LIMIT = 10_000_000;
    private static final Pattern MAX_ROWS = Pattern.compile(" --?(?:max_rows|n)[= ](\\d{1,18})\\b");

    private final String name;
    private final Section section;
    private final Setting command;
    private final int limit;

    private BigQuerySection(String name, Section section) {
        this.name = name;
        this.section = section;
        command = section.required("command");
        limit = CommandSection.limit(section, DEFAULT_LIMIT);
    }

    static TableSource read(String name, Setting setting) {
        if (!setting.isMapping()) {
            return files(name, setting, setting.items());
        }
        Section section = setting.section(
                Stream.concat(FILE_KEYS.stream(), COMMAND_KEYS.stream()).toList());
        List<Setting> files =
                FILE_KEYS.stream().flatMap(key -> section.items(key).stream()).toList();
        if (COMMAND_KEYS.stream().allMatch(key -> section.optional(key).isEmpty())) {
            return files(name, setting, files);
        }
        if (!files.isEmpty()) {
            throw setting.error("bigquery takes either files or a command with its settings, not both");
        }
        return new BigQuerySection(name, section).source();
    }

    private static TableSource files(String name, Setting setting, List<Setting> files) {
        if (files.isEmpty()) {
            throw setting.error("bigquery must name a file, a directory, a list of files or a command");
        }
        return new BigQueryFiles(name, files.stream().map(Setting::path).toList());
    }

    private TableSource source() {
        ExternalCommand template = CommandSection.command(section);
        String output = "The output of " + template;
        List<BigQueryCommand.Export> exports = section.items("query").stream()
                .map(query -> export(
                        output + " for " + query.path().getFileName(), template, CommandSection.queryText(query)))
                .toList();
        return new BigQueryCommand(
                name,
                exports.isEmpty() ? List.of(export(output, template, "")) : exports,
                CommandSection.length(section, "every", Duration.ofHours(1)),
                section.optional("cache").map(Setting::path).orElseGet(BigQuerySection::defaultCache),
                InstantSource.system());
    }

    private BigQueryCommand.Export export(String label, ExternalCommand template, String query) {
        boolean isArgument = CommandSection.hasInArguments(template, QUERY);
        if (isArgument && query.isEmpty()) {
            throw command.error("the command uses " + QUERY + ", but there is no query");
        }
        List<String> arguments = template.arguments().stream()
                .map(argument -> filled(argument.replace(QUERY, query)))
                .toList();
        return new BigQueryCommand.Export(
                label,
                new ExternalCommand(arguments, template.directory(), template.timeout()),
                isArgument ? "" : filled(query),
                rowLimit(arguments));
    }

    /** {@code bq query} stops at its own limit without a word. */
    private long rowLimit(List<String> arguments) {
        if (!CommandSection.isBq(arguments) || !arguments.contains("query")) {
            return limit;
        }
        Matcher maxRows = MAX_ROWS.matcher(String.join(" ", arguments));
        if (!maxRows.find()) {
            throw command.error(CommandSection.NEEDS_MAX_ROWS);
        }
        return Math.min(limit, Long.parseLong(maxRows.group(1)));
    }

    private String filled(String text) {
        String dataset = new TablePattern(name.replace("`", "")).namespace();
        if (text.contains(DATASET) && !dataset.matches("[\\w.:-]+")) {
            throw command.error("the command or its query uses " + DATASET
                    + ", so the table's name must start with its dataset, as in shop.* or shop.orders");
        }
        return text.replace(DATASET, dataset).replace(LIMIT, Integer.toString(limit));
    }

    private static Path defaultCache() {
        return Optional.ofNullable(System.getenv("XDG_CACHE_HOME"))
                .filter(directory -> !directory.isBlank())
                .map(Path::of)
                .orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache"))
                .resolve("scanmeter");
    }
}
