package dev.scanmeter.logs;

import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An entry of Cloud Logging, of which only the end of a BigQuery job, in either audit format, is a run. */
enum BigQueryAuditFormat implements LogFormat {
    INSTANCE;

    /** The bulky parts that no format reads. */
    static final List<String> UNREAD =
            List.of("operation", "protopayload.authorizationInfo", "protopayload.requestMetadata", "resource");

    private static final Pattern JOB_NAME = Pattern.compile("projects/([^/]+)/(?:locations/[^/]+/)?jobs/([^/]+)");
    /** Where the current format cuts SQL. The legacy one has no flag, so SQL this long is not trusted. */
    private static final int SQL_LIMIT = 50_000;

    @Override
    public boolean recognises(Collection<String> keys) {
        return keys.contains("protopayload") || keys.contains("protopayload_auditlog") || keys.contains("logname");
    }

    @Override
    public Reading read(Fields fields, ZoneId zone) {
        Fields payload = fields.either("protopayload", "protopayload_auditlog");
        String user = payload.object("authenticationInfo").name("principalEmail");
        Fields job = payload.either("metadata", "metadataJson")
                .either("jobChange", "jobInsertion")
                .object("job");
        if (!job.keys().isEmpty()) {
            return current(job, user);
        }
        Fields event = payload.either("serviceData", "servicedata_v1_bigquery").object("jobCompletedEvent");
        return event.keys().isEmpty()
                ? new Reading.Ignored("the log entry is not the end of a BigQuery job")
                : legacy(event, user);
    }

    private static Reading current(Fields job, String user) {
        Fields config = job.object("jobConfig");
        Fields status = job.object("jobStatus");
        if (!BigQueryJob.isDone(status, "jobState")) {
            return UNFINISHED;
        }
        if (!BigQueryJob.isQuery(config, "type", config.keys().contains("queryConfig"))) {
            return BigQueryJob.NO_QUERY;
        }
        Matcher name = JOB_NAME.matcher(job.name("jobName"));
        if (!name.matches()) {
            return new Reading.Rejected("jobName is not of the form projects/PROJECT/jobs/JOB");
        }
        Fields query = config.object("queryConfig");
        Fields stats = job.object("jobStats");
        Fields queryStats = stats.object("queryStats");
        Matcher parent = JOB_NAME.matcher(stats.name("parentJobName"));
        String parentId = parent.matches() ? BigQueryJob.id(parent.group(1), parent.group(2)) : "";
        return new BigQueryJob(
                        BigQueryJob.id(name.group(1), name.group(2)),
                        stats.time("startTime", ZoneOffset.UTC),
                        stats.requiredTime("endTime", ZoneOffset.UTC),
                        outcome(status.object("errorResult"), queryStats.flag("cacheHit")),
                        query.word("statementType"),
                        stats.word("reservation"),
                        new Run.Origin("", "", user, name.group(1), parentId, config.labels("labels")),
                        new Run.Statement(query.text("query"), List.of(), query.flag("queryTruncated")),
                        figures(queryStats, stats))
                .reading();
    }

    private static Reading legacy(Fields event, String user) {
        if (!event.word("eventName").equals("query_job_completed")) {
            return BigQueryJob.NO_QUERY;
        }
        Fields job = event.object("job");
        Fields config = job.object("jobConfiguration");
        if (config.flag("dryRun")) {
            return BigQueryJob.DRY_RUN;
        }
        Fields name = job.object("jobName");
        Fields query = config.object("query");
        Fields stats = job.object("jobStatistics");
        String project = name.name("projectId");
        String sql = query.text("query");
        return new BigQueryJob(
                        BigQueryJob.id(project, name.requiredName("jobId")),
                        stats.time("startTime", ZoneOffset.UTC),
                        stats.requiredTime("endTime", ZoneOffset.UTC),
                        outcome(job.object("jobStatus").object("error"), false),
                        query.word("statementType"),
                        stats.word("reservation"),
                        new Run.Origin("", "", user, project, "", config.labels("labels")),
                        new Run.Statement(sql, List.of(), sql.length() >= SQL_LIMIT),
                        figures(stats, stats))
                .reading();
    }

    /** The error is a gRPC status, whose code is 0 for success and 1 for a cancellation. */
    private static Run.Outcome outcome(Fields error, boolean cacheHit) {
        long code = error.countOrZero("code", Integer.MAX_VALUE);
        String message = error.text("message");
        if (code == 0 && message.isEmpty()) {
            return cacheHit ? Run.Outcome.CACHE_HIT : Run.Outcome.OK;
        }
        return code == 1 || message.startsWith("Job execution was cancelled")
                ? Run.Outcome.CANCELLED
                : Run.Outcome.FAILED;
    }

    /** Audit logs leave zeros out. */
    private static Reported figures(Fields bytes, Fields slots) {
        return new Reported(
                bytes.countOrZero("totalProcessedBytes", Limits.BYTES),
                bytes.countOrZero("totalBilledBytes", Limits.BYTES),
                slots.countOrZero("totalSlotMs", Limits.SLOT_MILLIS),
                null);
    }
}
