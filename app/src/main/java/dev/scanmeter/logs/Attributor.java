package dev.scanmeter.logs;

import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says whose run it is. Safe to share between threads. */
public final class Attributor {
    /** Strongest first: the first that finds a dashboard decides. */
    private static final List<MarkReader> READERS = List.of(Attributor::ownFields, Attributor::dashboardLabel);

    private static final Mark NO_MARK = new Mark(Attribution.Source.NONE, "", "");

    private final Set<String> labelKeys;

    /** A dashboard, and its tile or empty text. */
    record Mark(Attribution.Source source, String dashboard, String tile) {}

    /** Looks for a dashboard in one part of a run. */
    interface MarkReader {
        @Nullable
        Mark find(Run run);
    }

    /** Keeps only the labels with these lower-case keys, since each one multiplies the totals that are stored. */
    public Attributor(Set<String> labelKeys) {
        this.labelKeys = Set.copyOf(labelKeys);
    }

    public Attribution attribute(Run run) {
        Run.Origin origin = run.origin();
        Mark mark = strongestMark(run);
        String tile = origin.tile().isEmpty() ? mark.tile() : origin.tile();
        return new Attribution(
                mark.source(), mark.dashboard(), tile, origin.user(), origin.project(), kept(origin.labels()));
    }

    private static Mark strongestMark(Run run) {
        for (MarkReader reader : READERS) {
            Mark mark = reader.find(run);
            if (mark != null) {
                return mark;
            }
        }
        return NO_MARK;
    }

    private static @Nullable Mark ownFields(Run run) {
        Run.Origin origin = run.origin();
        return origin.dashboard().isEmpty()
                ? null
                : new Mark(Attribution.Source.RUN, origin.dashboard(), origin.tile());
    }

    private static @Nullable Mark dashboardLabel(Run run) {
        Map<String, String> labels = run.origin().labels();
        String dashboard = labels.getOrDefault("dashboard", "");
        return dashboard.isEmpty()
                ? null
                : new Mark(Attribution.Source.DASHBOARD_KEY, dashboard, labels.getOrDefault("tile", ""));
    }

    private Map<String, String> kept(Map<String, String> labels) {
        if (labels.isEmpty()) {
            return labels;
        }
        Map<String, String> kept = new HashMap<>(labels);
        kept.entrySet()
                .removeIf(label ->
                        !labelKeys.contains(label.getKey()) || label.getValue().isEmpty());
        return kept;
    }
}
