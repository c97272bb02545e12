package dev.scanmeter.logs;

import java.time.ZoneId;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** One kind of log entry, told from the others by its fields, whether they came as JSON or as a CSV row. */
interface LogFormat {
    /** In the order in which they are tried. */
    List<LogFormat> ALL = List.of(UnreadableEntry.FORMAT, RunFormat.INSTANCE);

    static Optional<LogFormat> recognising(Collection<String> keys) {
        for (LogFormat format : ALL) {
            if (format.recognises(keys)) {
                return Optional.of(format);
            }
        }
        return Optional.empty();
    }

    /** Takes an entry's top-level keys or a CSV header, spelled by {@link dev.scanmeter.files.Names#key}. */
    boolean recognises(Collection<String> keys);

    /** Throws {@link dev.scanmeter.files.BadValueException} to reject the entry. */
    Reading read(Fields fields, ZoneId zone);
}
