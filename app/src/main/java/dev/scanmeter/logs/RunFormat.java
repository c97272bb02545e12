package dev.scanmeter.logs;

import dev.scanmeter.files.BadValueException;
import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;

/** Scanmeter's own record of a run, which {@code topics/runs.schema.json} describes. */
enum RunFormat implements LogFormat {
    INSTANCE;

    private static final Set<String> UNFINISHED = Set.of("running", "pending", "queued");

    @Override
    public boolean recognises(Collection<String> keys) {
        return keys.contains("run_id") && keys.contains("finished_at");
    }

    @Override
    public Reading read(Fields fields, ZoneId zone) {
        String id = fields.name("run_id");
        if (id.isEmpty()) {
            return new Reading.Rejected("run_id is missing");
        }
        String status = fields.name("status").toLowerCase(Locale.ROOT);
        if (UNFINISHED.contains(status)) {
            return new Reading.Ignored("the run has not finished");
        }
        Instant finishedAt = fields.time("finished_at", zone);
        if (finishedAt == null) {
            return new Reading.Rejected("finished_at is missing");
        }
        if (fields.flag("script")) {
            return new Reading.Ignored("a script is billed through its statements");
        }
        Run.Statement statement = new Run.Statement(
                fields.text("sql"), fields.names("columns", Limits.COLUMNS), fields.flag("sql_truncated"));
        Reported reported = reported(fields);
        if (statement.sql().isEmpty() && reported.equals(Reported.NOTHING)) {
            return new Reading.Rejected("sql is missing, and so are bytes_scanned, bytes_billed, slot_ms and credits");
        }
        Instant startedAt = fields.time("started_at", zone);
        // Two clocks may disagree. The run then has no known length, but still has its cost.
        boolean startsInTime = startedAt != null && !startedAt.isAfter(finishedAt);
        return new Reading.Accepted(new Run(
                id,
                fields.name("warehouse"),
                startsInTime ? startedAt : null,
                finishedAt,
                outcome(status, fields),
                origin(fields),
                statement,
                reported));
    }

    private static Run.Outcome outcome(String status, Fields fields) {
        return switch (status) {
            case "", "ok", "success", "succeeded", "done", "finished", "completed" ->
                fields.flag("cache_hit") ? Run.Outcome.CACHE_HIT : Run.Outcome.OK;
            case "failed", "failure", "fail", "error" -> Run.Outcome.FAILED;
            case "cancelled", "canceled" -> Run.Outcome.CANCELLED;
            default ->
                throw BadValueException.of(status, "is not ok, failed or cancelled")
                        .in("status");
        };
    }

    private static Run.Origin origin(Fields fields) {
        return new Run.Origin(
                fields.name("dashboard"),
                fields.name("tile"),
                fields.name("user"),
                fields.name("project"),
                fields.name("parent_id"),
                fields.labels("labels"));
    }

    private static Reported reported(Fields fields) {
        return new Reported(
                fields.count("bytes_scanned", Limits.BYTES),
                fields.count("bytes_billed", Limits.BYTES),
                fields.count("slot_ms", Limits.SLOT_MILLIS),
                fields.amount("credits", Limits.CREDITS));
    }
}
