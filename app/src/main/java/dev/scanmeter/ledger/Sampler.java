package dev.scanmeter.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.model.PlanFigures;
import dev.scanmeter.model.Run;
import dev.scanmeter.model.Sample;
import dev.scanmeter.model.Samples;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Lets through only the runs that could change the samples kept: about one a day for each subject. What it forgets
 * costs only a repeat. It must not outlive an aborted transaction, and is for one thread.
 */
public final class Sampler implements Sampling {
    static final int LONGEST_SQL = 256 * 1024;
    private static final int MOST_KEYS = 50_000;
    private static final long MOST_WAITING_BYTES = 4 << 20;

    /** What has been let through of one month, without its text. A tie passes, since the text decides it. */
    private record Mark(long first, int day, long latest, PlanFigures plan) {
        boolean covers(CostedRun run, PlanFigures figures) {
            int order = run.day().getDayOfMonth() - day;
            return run.finishedAt() > first
                    && (order < 0 || (order == 0 && run.finishedAt() > latest))
                    && plan.covers(figures);
        }

        Mark merge(Mark other) {
            Mark later = other.day > day ? other : this;
            return new Mark(
                    Math.min(first, other.first),
                    later.day,
                    day == other.day ? Math.min(latest, other.latest) : later.latest,
                    plan.worst(other.plan));
        }
    }

    private final Consumer<Sampled> out;
    private final Long2ObjectMap<Mark> marks = new Long2ObjectOpenHashMap<>();
    private final Map<Sampled.Key, Sampled> waiting = new LinkedHashMap<>();
    private long waitingBytes;

    public Sampler(Consumer<Sampled> out) {
        this.out = out;
    }

    @Override
    public void offer(Run run, CostedRun costed, PlanFigures plan) {
        String sql = run.statement().sql();
        if (sql.isEmpty() || run.statement().truncated() || !run.outcome().isRun()) {
            return;
        }
        long place = costed.profile().placeHash()
                + costed.day().getYear() * 12L
                + costed.day().getMonthValue();
        Mark mark = marks.get(place);
        if (mark == null || !mark.covers(costed, plan)) {
            admit(place, costed, sql.getBytes(UTF_8), plan);
        }
    }

    /** Keeps what waits within bounds. It is no part of {@link #offer}, which must not fail for a reason outside the run. */
    public void drainIfFull() {
        if (waitingBytes > MOST_WAITING_BYTES) {
            drain();
        }
    }

    /** Passes on all that waits. */
    public void drain() {
        waiting.values().forEach(out);
        waiting.clear();
        waitingBytes = 0;
    }

    private void admit(long place, CostedRun run, byte[] sql, PlanFigures plan) {
        if (sql.length > LONGEST_SQL) {
            return;
        }
        if (marks.size() >= MOST_KEYS) {
            marks.clear();
        }
        marks.merge(place, new Mark(run.finishedAt(), run.day().getDayOfMonth(), run.finishedAt(), plan), Mark::merge);
        // The text is taken as it will be stored, so that a tie falls the same way before and after.
        Sample sample = new Sample(new String(sql, UTF_8), Instant.ofEpochMilli(run.finishedAt()));
        Sampled sampled = new Sampled(Subject.of(run.profile()), run.day(), new Samples(sample, sample, plan));
        waiting.merge(sampled.key(), sampled, Sampled::merge);
        waitingBytes += sql.length;
    }
}
