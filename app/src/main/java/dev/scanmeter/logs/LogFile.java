package dev.scanmeter.logs;

import dev.scanmeter.files.ByteSource;
import dev.scanmeter.files.CsvTable;
import dev.scanmeter.model.InputException;
import java.io.Closeable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A log of any kind, recognised by its content and streamed as records for the runs topic. */
public final class LogFile implements Closeable {
    private final @Nullable ByteSource source;
    private final Records records;

    private LogFile(@Nullable ByteSource source, Records records) {
        this.source = source;
        this.records = records;
    }

    /**
     * Opens a file, a directory of them, or standard input for {@code -}.
     *
     * @param month the month that a tile log's runs are spread over, in {@code zone}; other logs have their own times
     * @throws InputException if the file cannot be read, is no log, or is a tile log and there is no month
     */
    public static LogFile open(Path file, @Nullable YearMonth month, ZoneId zone) {
        if (Files.isDirectory(file)) {
            return new LogFile(null, new LogDirectory(file, each -> open(each, month, zone)));
        }
        ByteSource source = ByteSource.open(file);
        try {
            return new LogFile(source, recognise(source, month, zone));
        } catch (InputException e) {
            source.close();
            throw e;
        }
    }

    /** Gives every record once. A line that cannot be read is a record too, which {@link RunReader} rejects. */
    public void forEach(Consumer<LogRecord> out) {
        records.forEach(record -> out.accept(cutIfOverlong(record)));
    }

    /** In bytes, or -1 if it is not known. */
    public long size() {
        return source == null ? -1 : source.size();
    }

    /** How many of the bytes have been turned into records. */
    public long position() {
        if (source == null) {
            return 0;
        }
        return records instanceof TileLog tiles ? (long) (source.position() * tiles.shareGiven()) : source.position();
    }

    @Override
    public void close() {
        if (source != null) {
            source.close();
        }
    }

    /** Escaping can make a row several times longer. One byte past the limit is enough to have it rejected. */
    private static LogRecord cutIfOverlong(LogRecord record) {
        int longest = Limits.RECORD_BYTES + 1;
        return record.json().length <= longest
                ? record
                : new LogRecord(Arrays.copyOf(record.json(), longest), record.place());
    }

    private static Records recognise(ByteSource source, @Nullable YearMonth month, ZoneId zone) {
        if (JsonRecords.startAtOnce(source)) {
            return new JsonRecords(source);
        }
        Optional<CsvTable> table = CsvTable.find(source, keys -> isTimedLog(keys) || TileLog.recognises(keys));
        if (table.isPresent()) {
            if (SnowflakeFormat.lacksSize(table.get().keys())) {
                throw new InputException(
                        source.name() + " has no WAREHOUSE_SIZE column, which Snowflake's prices need.");
            }
            return isTimedLog(table.get().keys())
                    ? new CsvRecords(table.get())
                    : new TileLog(table.get(), required(month, source), zone);
        }
        if (JsonRecords.startSoon(source) || source.skipBlanks() == ByteSource.END) {
            return new JsonRecords(source);
        }
        throw new InputException(source.name() + " is not a log: expected UTF-8 text with JSON objects, or with a CSV"
                + " header that has run_id and finished_at (a log of runs) or dashboard, tile, sql and runs (a tile log),"
                + " or that of a BigQuery, Snowflake or Databricks query history.");
    }

    private static boolean isTimedLog(List<String> keys) {
        return LogFormat.recognising(keys).isPresent();
    }

    private static YearMonth required(@Nullable YearMonth month, ByteSource source) {
        if (month == null) {
            throw new InputException(
                    source.name() + " is a tile log, which has no times: give its month, as in --month 2026-10.");
        }
        return month;
    }
}
