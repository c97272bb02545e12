package dev.scanmeter.stream;

import dev.scanmeter.stream.TopicReader.Position;
import dev.scanmeter.wire.RejectRecords;
import dev.scanmeter.wire.Topic;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The rejected records that have not been sent again. Only their places and reasons are held in memory. */
public final class Rejects implements AutoCloseable {
    /** Where a record was: on the runs topic or, if it was too large for that, in a feed's source. */
    public record Place(boolean inFeed, int partition, long offset) {
        private static final Comparator<Place> ORDER =
                Comparator.comparingInt(Place::partition).thenComparingLong(Place::offset);

        public String label() {
            return (inFeed ? "feed:" : "") + partition + ":" + offset;
        }
    }

    /** A record's latest rejection. */
    public record Reject(Place place, String reason, Instant rejectedAt) {}

    /** The rejects topic holds the record whole only if it has all its parts. */
    private record Entry(Reject reject, List<Position> parts, int partCount) {}

    private final Cluster cluster;
    private final TopicReader topic;
    private final Map<Place, Entry> entries = new LinkedHashMap<>();

    public Rejects(Cluster cluster) {
        this.cluster = cluster;
        topic = new TopicReader(cluster, Topic.REJECTS);
        Set<Place> resent = new HashSet<>();
        topic.forEach(record -> {
            RejectRecords.Key key = RejectRecords.read(record.key());
            if (key instanceof RejectRecords.Rejected rejected) {
                note(rejected, record);
            } else if (key instanceof RejectRecords.Resent done) {
                resent.add(new Place(false, done.partition(), done.offset()));
            }
        });
        resent.forEach(entries::remove);
    }

    /** Each place once, however many generations rejected it; the latest first. */
    public List<Reject> list() {
        return entries.values().stream()
                .map(Entry::reject)
                .sorted(Comparator.comparing(Reject::rejectedAt)
                        .thenComparing(Reject::place, Place.ORDER)
                        .reversed())
                .toList();
    }

    /** Gives the records whole, in the order of their places. Returns how many are on neither topic any more. */
    public int read(List<Reject> chosen, BiConsumer<Reject, byte[]> out) {
        int gone = 0;
        try (TopicReader runs = new TopicReader(cluster, Topic.RUNS)) {
            for (Reject reject : chosen.stream()
                    .sorted(Comparator.comparing(Reject::place, Place.ORDER))
                    .toList()) {
                Place place = reject.place();
                Optional<byte[]> record = kept(place)
                        .or(() -> place.inFeed()
                                ? Optional.empty()
                                : runs.valueAt(new Position(place.partition(), place.offset())));
                record.ifPresent(bytes -> out.accept(reject, bytes));
                gone += record.isPresent() ? 0 : 1;
            }
        }
        return gone;
    }

    /**
     * What became of the records to be sent again.
     *
     * @param gone those that are on neither topic any more
     */
    public record Resending(int sent, int unreadable, int gone) {}

    /** Notes a record as sent only once the runs topic holds it, so a failure can repeat a record but not lose one. */
    public Resending resend(List<Reject> chosen, Predicate<byte[]> isReadable) {
        List<Place> sent = new ArrayList<>();
        try (Sender runs = new Sender(cluster, Topic.RUNS);
                Sender notes = new Sender(cluster, Topic.REJECTS)) {
            int gone = read(chosen, (reject, record) -> {
                if (isReadable.test(record)) {
                    runs.send(record);
                    sent.add(reject.place());
                }
            });
            runs.flush();
            sent.forEach(place ->
                    notes.send(RejectRecords.write(new RejectRecords.Resent(place.partition(), place.offset()))));
            notes.flush();
            return new Resending(sent.size(), chosen.size() - sent.size() - gone, gone);
        }
    }

    @Override
    public void close() {
        topic.close();
    }

    private void note(RejectRecords.Rejected key, ConsumerRecord<byte[], byte[]> record) {
        int size = record.value() == null ? 0 : record.value().length;
        boolean inFeed =
                key.reason().startsWith(Intake.FROM_A_FEED) && (key.parts() > 1 || size > Sender.MAX_RUN_BYTES);
        Place place = new Place(inFeed, key.partition(), key.offset());
        Entry entry = entries.get(place);
        if (entry == null || key.part() == 1) {
            // A log with no mapping gives millions of rejects with one reason.
            Reject reject = new Reject(place, key.reason().intern(), Instant.ofEpochMilli(record.timestamp()));
            entry = new Entry(reject, new ArrayList<>(1), key.parts());
            entries.put(place, entry);
        }
        if (size > 0 && key.part() == entry.parts().size() + 1) {
            entry.parts().add(Position.of(record));
        }
    }

    private Optional<byte[]> kept(Place place) {
        Entry entry = entries.get(place);
        if (entry == null || entry.parts().size() < entry.partCount()) {
            return Optional.empty();
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        for (Position part : entry.parts()) {
            Optional<byte[]> value = topic.valueAt(part);
            if (value.isEmpty()) {
                return value;
            }
            whole.writeBytes(value.get());
        }
        return Optional.of(whole.toByteArray());
    }
}
