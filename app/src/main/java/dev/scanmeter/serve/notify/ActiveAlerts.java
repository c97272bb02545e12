package dev.scanmeter.serve.notify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.scanmeter.budget.Alert;
import dev.scanmeter.report.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What an Alertmanager should be holding. It forgets its alerts when it restarts, so all are sent each minute. */
final class ActiveAlerts {
    /** Longer than any period. */
    static final Duration LONGEST = Duration.ofDays(32);

    /** An alert whose end has passed never becomes active, so one for a period that is over gets this long. */
    private static final Duration SHORTEST = Duration.ofHours(1);

    private static final Duration REPEAT = Duration.ofMinutes(1);
    private static final int BATCH = 50;

    private final ZoneId zone;
    private final Function<Alert, Notice> notices;
    private final Map<String, Entry> entries = new HashMap<>();
    private final Deque<Entry> toSend = new ArrayDeque<>();
    private Instant nextRound = Instant.MIN;

    ActiveAlerts(ZoneId zone, Function<Alert, Notice> notices) {
        this.zone = zone;
        this.notices = notices;
    }

    Instant endOf(Alert alert, Instant sentAt) {
        Instant periodEnd =
                alert.subject().days().last().plusDays(1).atStartOfDay(zone).toInstant();
        Instant latest = alert.raisedAt().plus(LONGEST);
        Instant end = alert.subject().kind().isEpisode() ? latest : Collections.min(List.of(periodEnd, latest));
        return Collections.max(List.of(end, sentAt.plus(SHORTEST)));
    }

    void add(Alert alert, Instant sentAt) {
        entries.putIfAbsent(alert.id(), new Entry(alert, endOf(alert, sentAt)));
    }

    /** It stays resolved even if it is reinstated, since that would notify a second time. */
    void resolve(Alert withdrawn, Instant now) {
        Entry entry = entries.get(withdrawn.id());
        if (entry != null && entry.end.isAfter(now)) {
            entry.end = now;
            toSend.addFirst(entry);
        }
    }

    /** Posts one batch, if any is due. After a failure the rest wait for the next round. */
    void repeat(Instant now, Predicate<JsonNode> post) {
        if (toSend.isEmpty() && !now.isBefore(nextRound)) {
            entries.values().removeIf(entry -> !entry.keptUntil.isAfter(now));
            toSend.addAll(entries.values());
            nextRound = now.plus(REPEAT);
        }
        ArrayNode batch = Json.MAPPER.createArrayNode();
        while (batch.size() < BATCH && !toSend.isEmpty()) {
            batch.add(toSend.remove().item());
        }
        if (!batch.isEmpty() && !post.test(batch)) {
            toSend.clear();
        }
    }

    void clear() {
        entries.clear();
        toSend.clear();
        nextRound = Instant.MIN;
    }

    private final class Entry {
        private final Alert alert;
        private final Instant keptUntil;
        private Instant end;
        private @Nullable Notice notice;

        Entry(Alert alert, Instant end) {
            this.alert = alert;
            this.keptUntil = end;
            this.end = end;
        }

        JsonNode item() {
            if (notice == null) {
                notice = notices.apply(alert);
            }
            return AlertmanagerFormat.item(notice, end);
        }
    }
}
