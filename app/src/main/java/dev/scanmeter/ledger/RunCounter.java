package dev.scanmeter.ledger;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts each run once, however often and however late it comes. A better copy takes back what the run contributed
 * and adds the merged figures. The days last used stay in memory, and the rest are read from the archive.
 */
public final class RunCounter {
    private final RunArchive archive;
    private final long heapLimit;
    private final Predicate<CostedRun> notable;
    private final Consumer<CostedRun> counted;
    private final Consumer<Handover> toSettle;
    private final Map<LocalDate, CountedDay> resident = new LinkedHashMap<>(16, 0.75f, true);
    private final Map<LocalDate, List<CostedRun>> waiting = new TreeMap<>();
    private Changes changes = new Changes();
    private boolean full;

    /**
     * @param heapLimit bytes for the days in memory; the day last used stays whatever its size
     * @param notable picks the new runs that the ledger must see one by one
     * @param counted is given each new run, and each run again when a copy has changed it
     * @param toSettle is given those with a tie instead, scripts and meters; they reach the totals from there
     */
    public RunCounter(
            RunArchive archive,
            long heapLimit,
            Predicate<CostedRun> notable,
            Consumer<CostedRun> counted,
            Consumer<Handover> toSettle) {
        this.toSettle = toSettle;
        this.archive = archive;
        this.heapLimit = heapLimit;
        this.notable = notable;
        this.counted = counted;
    }

    public void add(CostedRun run) {
        if (!run.tie().isOfRun()) {
            toSettle.accept(new Handover(run, null, false));
            return;
        }
        LocalDate utcDay = run.utcDay();
        CountedDay day = resident.get(utcDay);
        if (day == null && full) {
            // Held until the drain, so that input in any order loads a day at most once a batch.
            waiting.computeIfAbsent(utcDay, unused -> new ArrayList<>()).add(run);
        } else {
            count(run, day == null ? load(utcDay) : day);
        }
    }

    /** Passes on counts of records that held no run. */
    public void add(LocalDate day, Tally tally) {
        changes.add(day, tally);
    }

    /** Passes samples on. */
    public void add(Sampled sampled) {
        changes.add(sampled);
    }

    /** Archives all that was added since the last drain, and returns its effect on the totals. */
    public Changes drain() {
        save();
        waiting.forEach((utcDay, runs) -> {
            CountedDay day = load(utcDay);
            runs.forEach(run -> count(run, day));
            save();
        });
        waiting.clear();
        Changes drained = changes;
        changes = new Changes();
        return drained;
    }

    private CountedDay load(LocalDate utcDay) {
        CountedDay day = new CountedDay(utcDay.toEpochDay());
        archive.read(utcDay, day::restore);
        resident.put(utcDay, day);
        full = heapBytes() > heapLimit;
        return day;
    }

    private void count(CostedRun copy, CountedDay day) {
        RunHash hash = copy.hash();
        CountedRun earlier = day.get(hash);
        CostedRun before = earlier == null ? null : earlier.withId(copy.id());
        CostedRun run = before == null ? copy : Copies.merge(before, copy);
        if (before != null) {
            changes.add(copy.day(), Tally.DUPLICATE);
        }
        if (before == null || !run.equals(before)) {
            day.add(CountedRun.of(hash, run));
            if (run.tie().isNone()) {
                post(before, run);
            } else {
                handOver(before, run);
            }
        }
    }

    private void post(@Nullable CostedRun before, CostedRun run) {
        if (before == null) {
            changes.addRun(run, notable);
        } else {
            changes.correct(before, run);
        }
        counted.accept(run);
    }

    private void handOver(@Nullable CostedRun before, CostedRun run) {
        boolean wasTied = before != null && !before.tie().isNone();
        if (before != null && wasTied && !Settler.groupOf(before).equals(Settler.groupOf(run))) {
            toSettle.accept(new Handover(before, null, true));
        }
        toSettle.accept(new Handover(run, wasTied ? null : before, false));
    }

    /** Only a saved day may leave memory. */
    private void save() {
        resident.forEach((utcDay, day) -> {
            if (!day.isSaved()) {
                archive.append(utcDay, day.takeUnsaved());
            }
        });
        long heapBytes = heapBytes();
        Iterator<CountedDay> leastRecentFirst = resident.values().iterator();
        while (heapBytes > heapLimit && resident.size() > 1) {
            heapBytes -= leastRecentFirst.next().heapBytes();
            leastRecentFirst.remove();
        }
        full = false;
    }

    private long heapBytes() {
        return resident.values().stream().mapToLong(CountedDay::heapBytes).sum();
    }
}
