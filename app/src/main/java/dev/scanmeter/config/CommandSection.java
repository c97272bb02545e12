package dev.scanmeter.config;

import dev.scanmeter.files.ExternalCommand;
import dev.scanmeter.files.SqlFile;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;

/** The settings that every configured command has, whether it exports runs or tables' metadata. */
final class CommandSection {
    static final String LIMIT = "{limit}";
    static final String QUERY = "{query}";
    static final String NEEDS_MAX_ROWS =
            "bq would print only 100 rows and drop the rest: add \"--max_rows=" + LIMIT + "\"";
    private static final int MAX_LIMIT = 100_000_000;

    private CommandSection() {}

    /** It runs in the configuration's own directory. */
    static ExternalCommand command(Section section) {
        Setting command = section.required("command");
        List<String> arguments = command.items().stream().map(Setting::text).toList();
        if (arguments.isEmpty() || (arguments.size() == 1 && arguments.get(0).contains(" "))) {
            throw command.error("command must be a list of the program and each argument: no shell reads it");
        }
        return new ExternalCommand(arguments, command.directory(), length(section, "timeout", Duration.ofMinutes(10)));
    }

    static int limit(Section section, int otherwise) {
        return section.optional("limit")
                .map(rows -> Values.positive(rows, MAX_LIMIT, "rows"))
                .orElse(otherwise);
    }

    static Duration length(Section section, String key, Duration otherwise) {
        Duration length = section.optional(key).map(Values::duration).orElse(otherwise);
        if (length.isZero()) {
            throw section.required(key).error(key + " must be at least 1s");
        }
        return length;
    }

    static String queryText(Setting query) {
        if (!Files.isRegularFile(query.path())) {
            throw query.error("query must name a file, relative to the configuration, and there is no such file");
        }
        return query.checkedBy(() -> SqlFile.textOf(query.path().toString()));
    }

    static boolean isBq(List<String> arguments) {
        return arguments.get(0).matches("(.*/)?bq");
    }

    static boolean hasInArguments(ExternalCommand command, String placeholder) {
        return command.arguments().stream().anyMatch(argument -> argument.contains(placeholder));
    }
}
