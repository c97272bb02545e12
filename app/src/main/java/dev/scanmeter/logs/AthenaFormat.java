package dev.scanmeter.logs;

import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** A query execution, as Athena's API gives it. */
enum AthenaFormat implements LogFormat {
    INSTANCE;

    private static final Run.Platform PLATFORM = new Run.Platform("athena", "", "");
    private static final Set<String> FREE_UNLESS_THEY_SCAN = Set.of("ddl", "utility");

    @Override
    public boolean recognises(Collection<String> keys) {
        return keys.contains("queryexecutionid");
    }

    @Override
    public Reading read(Fields fields, ZoneId zone) {
        Fields status = fields.object("status");
        Fields stats = fields.object("statistics");
        Run.Outcome outcome = Statuses.outcome(
                status, "State", stats.object("ResultReuseInformation").flag("ReusedPreviousResult"));
        if (outcome == null) {
            return UNFINISHED;
        }
        Instant end = status.requiredTime("CompletionDateTime", zone);
        long scanned = stats.countOrZero("DataScannedInBytes", Limits.BYTES);
        boolean isFree = outcome != Run.Outcome.FAILED
                && scanned == 0
                && FREE_UNLESS_THEY_SCAN.contains(fields.word("statementtype"));
        return new Reading.Accepted(new Run(
                fields.requiredName("queryexecutionid"),
                "",
                LogFormat.startInTime(status.time("SubmissionDateTime", zone), end),
                end,
                outcome,
                new Run.Origin("", "", "", fields.name("workgroup"), "", Map.of()),
                Run.Statement.of(fields.text("query")),
                new Reported(scanned, isFree ? Long.valueOf(0) : null, null, null),
                PLATFORM));
    }
}
