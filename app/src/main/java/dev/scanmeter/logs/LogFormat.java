package dev.scanmeter.logs;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One kind of log entry, told from the others by its fields, whether they came as JSON or as a CSV row. */
interface LogFormat {
    /** In the order in which they are tried. */
    List<LogFormat> ALL = List.of(
            UnreadableEntry.FORMAT,
            MeteringFormat.INSTANCE,
            RunFormat.INSTANCE,
            BigQueryAuditFormat.INSTANCE,
            BigQueryRestFormat.INSTANCE,
            TrinoFormat.INSTANCE,
            DatabricksRestFormat.INSTANCE,
            UnmappedRedshift.FORMAT,
            AthenaFormat.INSTANCE,
            SnowflakeFormat.INSTANCE,
            DatabricksFormat.INSTANCE,
            BigQueryRowFormat.INSTANCE,
            IgnoredFormat.EVENT_BRIDGE);

    Reading UNFINISHED = new Reading.Ignored("the run has not finished");

    static Optional<LogFormat> recognising(Collection<String> keys) {
        for (LogFormat format : ALL) {
            if (format.recognises(keys)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** Two clocks may disagree. The run then has no known length, but still has its cost. */
    static @Nullable Instant startInTime(@Nullable Instant start, Instant end) {
        return start == null || start.isAfter(end) ? null : start;
    }

    /** When a row's query began to use its cluster, which is after it was compiled and queued. */
    static @Nullable Instant startOfExecution(Fields row, String millisKey, Instant end, ZoneId zone) {
        Long millis = row.count(millisKey, Limits.EXECUTION_MILLIS);
        return millis == null ? startInTime(row.time("start_time", zone), end) : end.minusMillis(millis);
    }

    /** Takes an entry's top-level keys or a CSV header, spelled by {@link dev.scanmeter.files.Names#key}. */
    boolean recognises(Collection<String> keys);

    /** Throws {@link dev.scanmeter.files.BadValueException} to reject the entry. */
    Reading read(Fields fields, ZoneId zone);
}
