package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Figures;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** The lines under a report that say how fresh its feeds are. */
final class FeedNotes {
    private FeedNotes() {}

    static List<String> of(JsonNode answer) {
        Instant now = Instant.now();
        return answer.path("feeds")
                .valueStream()
                .map(feed -> note(FeedStatus.of(feed), now))
                .toList();
    }

    private static String note(FeedStatus feed, Instant now) {
        StringBuilder note = new StringBuilder("Feed " + feed.name());
        Instant success = feed.lastSuccess();
        note.append(success == null ? " has not been read to its end yet" : " was read " + ago(success, now));
        if (feed.newestRun() != null) {
            note.append("; its newest run finished ").append(ago(feed.newestRun(), now));
        }
        note.append('.');
        if (feed.failing()) {
            note.append(" It is failing, so totals may be too low: ").append(feed.lastError());
        }
        return Figures.printable(note.toString());
    }

    private static String ago(Instant time, Instant now) {
        return Figures.duration(Math.max(0, Duration.between(time, now).toSeconds())) + " ago";
    }
}
