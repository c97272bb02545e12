package dev.scanmeter.logs;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.Names;
import dev.scanmeter.model.Figures;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads the records of the runs topic. Safe to share between threads. */
public final class RunReader {
    private static final int MAX_ENVELOPES = 5;
    private static final long MILLIS_AHEAD = Duration.ofDays(Limits.DAYS_AHEAD).toMillis();

    /** An earlier stamp is a producer's mistake, such as seconds for milliseconds, and says nothing of its runs. */
    private static final long FIRST_CREDIBLE_SENDING =
            Instant.parse("2000-01-01T00:00:00Z").toEpochMilli();

    private final ZoneId zone;
    private final List<MappedFormat> mapped;
    private final Unread unread;

    /** A time that gives no offset is taken to be in {@code zone}. The mappings are tried before any other format. */
    public RunReader(ZoneId zone, List<LogMapping> mappings) {
        this.zone = zone;
        this.mapped = mappings.stream().map(MappedFormat::new).toList();
        // A mapping may name any field.
        this.unread = mappings.isEmpty()
                ? Unread.of(Stream.concat(TrinoFormat.UNREAD.stream(), BigQueryAuditFormat.UNREAD.stream())
                        .toList())
                : Unread.NOTHING;
    }

    public ZoneId zone() {
        return zone;
    }

    /** The format of an entry with these top-level keys, or of a CSV with this header. */
    Optional<LogFormat> recognising(Collection<String> keys) {
        for (MappedFormat format : mapped) {
            if (format.recognises(keys)) {
                return Optional.of(format);
            }
        }
        Optional<LogFormat> known = LogFormat.recognising(keys);
        return known.orElse(null) == UnmappedRedshift.FORMAT ? nearest(keys).or(() -> known) : known;
    }

    /**
     * Gives one reading for an object, one for each entry of an array or a batch, and none for a blank record. A record that is
     * not JSON throughout is rejected once, and none of it counts. No record makes this throw.
     */
    public void read(byte[] record, Consumer<Reading> out) {
        read(record, System.currentTimeMillis(), out);
    }

    /** The time when the record was sent, in epoch milliseconds, bounds how late its runs may finish. */
    public void read(byte[] record, long sentAt, Consumer<Reading> out) {
        long latest = (sentAt < FIRST_CREDIBLE_SENDING ? System.currentTimeMillis() : sentAt) + MILLIS_AHEAD;
        for (Reading reading : readings(record)) {
            out.accept(
                    reading instanceof Reading.Accepted accepted
                                    && accepted.run().finishedAt().toEpochMilli() > latest
                            ? new Reading.Rejected(
                                    "the run finishes at " + accepted.run().finishedAt() + ", more than "
                                            + Limits.DAYS_AHEAD + " days in the future")
                            : reading);
        }
    }

    private List<Reading> readings(byte[] record) {
        if (record.length > Limits.RECORD_BYTES) {
            return rejected("the record is larger than 8 MB");
        }
        try (JsonParser parser = Json.FACTORY.createParser(record)) {
            return entries(parser);
        } catch (StreamConstraintsException e) {
            return rejected(
                    "the record is nested over " + Limits.NESTING + " deep, or has an overlong number or key, or over "
                            + Figures.count(Limits.TOKENS) + " keys, values and brackets");
        } catch (JsonEOFException e) {
            return rejected("the record is not valid JSON: it ends too early");
        } catch (JsonProcessingException e) {
            // The parser's own message quotes the text, which may be SQL.
            JsonLocation at = e.getLocation();
            return rejected("the record is not valid JSON" + (at == null ? "" : " near byte " + at.getByteOffset()));
        } catch (IOException | NumberFormatException e) {
            return rejected("the record is not valid JSON");
        }
    }

    private List<Reading> entries(JsonParser parser) throws IOException {
        List<Reading> readings = new ArrayList<>(1);
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
            if (token == JsonToken.START_OBJECT) {
                collect(new Fields(Json.members(parser, Names::key, unread)), 0, readings);
            } else if (token.isScalarValue()) {
                readings.add(new Reading.Rejected("the entry is not a JSON object"));
            }
            if (readings.size() > Limits.ENTRIES_IN_RECORD) {
                return rejected("the record holds more than " + Limits.ENTRIES_IN_RECORD + " entries");
            }
        }
        return readings;
    }

    private void collect(Fields fields, int envelopes, List<Reading> readings) {
        Optional<LogFormat> format = recognising(fields.keys());
        boolean mayBeEnvelope =
                format.isEmpty() && envelopes < MAX_ENVELOPES && !fields.keys().contains("run_id");
        Optional<Stream<Fields>> contents = mayBeEnvelope ? Envelopes.open(fields) : Optional.empty();
        if (contents.isPresent()) {
            contents.get()
                    .takeWhile(entry -> readings.size() <= Limits.ENTRIES_IN_RECORD)
                    .forEach(entry -> collect(entry, envelopes + 1, readings));
        } else {
            readings.add(format.or(() -> nearest(fields.keys()))
                    .map(known -> entry(known, fields))
                    .orElseGet(() -> unknown(fields)));
        }
    }

    /** An entry of no known format is told what it lacks to be a run. */
    private Reading unknown(Fields fields) {
        return fields.keys().isEmpty()
                        || Stream.of("run_id", "finished_at", "sql").anyMatch(fields.keys()::contains)
                ? entry(RunFormat.INSTANCE, fields)
                : new Reading.Rejected("run_id is missing, and so are the fields that identify any other known log");
    }

    /** The mapping for an entry that has its id, but lacks its end or its status. */
    private Optional<LogFormat> nearest(Collection<String> keys) {
        return mapped.stream()
                .filter(format -> format.resembles(keys))
                .findFirst()
                .map(LogFormat.class::cast);
    }

    private Reading entry(LogFormat format, Fields fields) {
        try {
            return format.read(fields, zone);
        } catch (BadValueException e) {
            return new Reading.Rejected(e.problem());
        }
    }

    private static List<Reading> rejected(String reason) {
        return List.of(new Reading.Rejected(reason));
    }
}
