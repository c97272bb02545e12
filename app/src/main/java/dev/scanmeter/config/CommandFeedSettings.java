package dev.scanmeter.config;

import static dev.scanmeter.config.CommandSection.LIMIT;
import static dev.scanmeter.config.CommandSection.QUERY;

import dev.scanmeter.files.ExternalCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A feed that runs a command on a schedule, to export the rows of one window of time after another. */
public final class CommandFeedSettings extends FeedSettings {
    static final List<String> KEYS =
            List.of("name", "command", "query", "every", "overlap", "start", "limit", "timeout");
    private static final String SINCE = "{since}";
    private static final String UNTIL = "{until}";
    private static final int DEFAULT_LIMIT = 20_000;

    private final ExternalCommand command;
    private final String query;
    private final Duration every;
    private final Duration overlap;
    private final Optional<LocalDate> start;
    private final int limit;

    CommandFeedSettings(Section feed) {
        super(feed);
        Setting written = feed.required("command");
        command = CommandSection.command(feed);
        if (CommandSection.isBq(command.arguments())
                && command.arguments().stream().noneMatch(argument -> argument.matches("--?(max_rows|n)(=.*)?"))) {
            throw written.error(CommandSection.NEEDS_MAX_ROWS);
        }
        query = feed.optional("query").map(CommandSection::queryText).orElse("");
        every = CommandSection.length(feed, "every", Duration.ofMinutes(5));
        overlap = feed.optional("overlap").map(Values::duration).orElse(Duration.ofHours(1));
        start = feed.optional("start").map(Values::date);
        limit = CommandSection.limit(feed, uses(LIMIT) ? DEFAULT_LIMIT : Integer.MAX_VALUE);
        if (!uses(SINCE) || !uses(UNTIL)) {
            throw written.error("the command or its query must use both " + SINCE + " and " + UNTIL);
        }
        if (uses(QUERY) && query.isEmpty()) {
            throw written.error("the command uses " + QUERY + ", but the feed has no query");
        }
    }

    public Duration every() {
        return every;
    }

    /** How far before the watermark each export begins, to find rows that came late. */
    public Duration overlap() {
        return overlap;
    }

    public Optional<LocalDate> start() {
        return start;
    }

    /** A page of this many rows may lack some. */
    public int limit() {
        return limit;
    }

    public Duration timeout() {
        return command.timeout();
    }

    /** Runs the command for the rows at or after {@code since} and before {@code until}. */
    public <T> T export(Instant since, Instant until, Function<Path, T> reader) {
        List<String> arguments = command.arguments().stream()
                .map(argument -> filled(argument.replace(QUERY, query), since, until))
                .toList();
        return new ExternalCommand(arguments, command.directory(), command.timeout())
                .run(uses(QUERY) ? "" : filled(query, since, until), reader);
    }

    private String filled(String text, Instant since, Instant until) {
        return text.replace(SINCE, since.toString())
                .replace(UNTIL, until.toString())
                .replace(LIMIT, Integer.toString(limit));
    }

    private boolean uses(String placeholder) {
        return query.contains(placeholder) || CommandSection.hasInArguments(command, placeholder);
    }
}
