package dev.scanmeter.logs;

import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Fingerprint;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.regex.Pattern;

/** A row of BigQuery's {@code INFORMATION_SCHEMA.JOBS}. Its times are in UTC, though {@code bq} does not say so. */
enum BigQueryRowFormat implements LogFormat {
    INSTANCE;

    /** Over tokens with a space between them: a procedural start, or a second statement. */
    private static final Pattern SCRIPT = Pattern.compile("^(call|execute|begin|declare) | ; [^;]");

    @Override
    public boolean recognises(Collection<String> keys) {
        return keys.contains("job_id")
                && (keys.contains("total_bytes_billed") || keys.contains("creation_time") || keys.contains("job_type"));
    }

    @Override
    public Reading read(Fields fields, ZoneId zone) {
        Fields row = fields.withoutNullWords();
        String state = row.word("state");
        if (!state.isEmpty() && !state.equals("done")) {
            return UNFINISHED;
        }
        String sql = row.text("query");
        Reported figures = new Reported(
                row.count("total_bytes_processed", Limits.BYTES),
                row.count("total_bytes_billed", Limits.BYTES),
                row.count("total_slot_ms", Limits.SLOT_MILLIS),
                null);
        // A background job has no type, and nor has any job in an export without that column.
        String type = row.word("job_type");
        if (type.isEmpty() ? sql.isEmpty() && figures.bytesBilled() == null : !type.equals("query")) {
            return BigQueryJob.NO_QUERY;
        }
        Run.Outcome outcome = BigQueryJob.outcome(row.object("error_result"), row.flag("cache_hit"));
        if (row.word("statement_type").isEmpty() && outcome != Run.Outcome.FAILED && mayBeScript(sql)) {
            return new Reading.Rejected(
                    "statement_type is missing, so a script cannot be told from its statements: export it");
        }
        String project = row.name("project_id");
        String parentId = BigQueryJob.id(project, row.name("parent_job_id"));
        return new BigQueryJob(
                        BigQueryJob.id(project, row.requiredName("job_id")),
                        row.time("start_time", ZoneOffset.UTC),
                        row.requiredTime("end_time", ZoneOffset.UTC),
                        outcome,
                        row.word("statement_type"),
                        row.word("reservation_id"),
                        new Run.Origin("", "", row.name("user_email"), project, parentId, row.labels("labels")),
                        Run.Statement.of(sql),
                        figures)
                .reading();
    }

    private static boolean mayBeScript(String sql) {
        return SCRIPT.matcher(Fingerprint.of(sql, Dialect.BIGQUERY).template()).find();
    }
}
