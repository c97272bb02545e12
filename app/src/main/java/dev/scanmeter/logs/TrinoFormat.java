package dev.scanmeter.logs;

import dev.scanmeter.files.Names;
import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An event of a Trino event listener. Only a completed query's has an end. */
enum TrinoFormat implements LogFormat {
    INSTANCE;

    /** The bulky parts that no format reads. */
    static final List<String> UNREAD = List.of(
            "iometadata",
            "metadata.jsonPlan",
            "metadata.payload",
            "metadata.plan",
            "metadata.routines",
            "metadata.tables",
            "statistics.cpuTimeDistribution",
            "statistics.optimizerRulesSummaries",
            "statistics.outputBufferUtilization",
            "statistics.stageGcStatistics");

    private static final Run.Platform PLATFORM = new Run.Platform("trino", "", "");
    private static final Pattern ISO_DURATION =
            Pattern.compile("PT(?=\\d)(\\d{1,6}H)?(\\d{1,6}M)?(\\d{1,9}(\\.\\d{1,9})?S)?");
    private static final Pattern TAG = Pattern.compile("([^=:]+)[=:](.*)");

    @Override
    public boolean recognises(Collection<String> keys) {
        return keys.contains("metadata") && (keys.contains("createtime") || keys.contains("endtime"));
    }

    @Override
    public Reading read(Fields fields, ZoneId zone) {
        Instant end = fields.time("endtime", ZoneOffset.UTC);
        if (end == null) {
            return UNFINISHED;
        }
        Fields metadata = fields.object("metadata");
        Fields statistics = fields.object("statistics");
        Fields context = fields.object("context");
        return new Reading.Accepted(new Run(
                metadata.requiredName("queryId"),
                "",
                LogFormat.startInTime(fields.time("executionstarttime", ZoneOffset.UTC), end),
                end,
                outcome(metadata, fields.object("failureinfo")),
                new Run.Origin("", "", context.name("user"), "", "", labels(context)),
                Run.Statement.of(metadata.text("query")),
                new Reported(
                        statistics.count("physicalInputBytes", Limits.BYTES),
                        null,
                        null,
                        null,
                        cpuMillis(statistics),
                        Reported.Detail.of(TrinoPlan.of(statistics))),
                PLATFORM));
    }

    /** A number of seconds, or an ISO duration in some builds of the listener. */
    private static @Nullable Long cpuMillis(Fields statistics) {
        if (statistics.raw("cpuTime") instanceof String text
                && ISO_DURATION.matcher(text).matches()) {
            return Duration.parse(text).toMillis();
        }
        BigDecimal seconds = statistics.amount("cpuTime", Limits.SLOT_MILLIS / 1000);
        return seconds == null ? null : seconds.movePointRight(3).longValue();
    }

    private static Run.Outcome outcome(Fields metadata, Fields failure) {
        if (failure.object("errorCode").word("name").equals("user_canceled")) {
            return Run.Outcome.CANCELLED;
        }
        return metadata.word("queryState").equals("failed") ? Run.Outcome.FAILED : Run.Outcome.OK;
    }

    /** Any client may send any tags, so one that is no label is left out and the run still counts. */
    private static Map<String, String> labels(Fields context) {
        Map<String, String> labels = new HashMap<>();
        if (context.raw("clientTags") instanceof List<?> tags) {
            for (Object tag : tags) {
                String text = tag.toString();
                Matcher pair = TAG.matcher(text);
                if (labels.size() < Limits.LABELS && text.length() <= Limits.NAME_LENGTH && pair.matches()) {
                    labels.putIfAbsent(Names.clean(pair.group(1)).toLowerCase(Locale.ROOT), Names.clean(pair.group(2)));
                }
            }
        }
        return labels;
    }
}
