package dev.scanmeter.ledger;

import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Signed differences to the totals, added up as they are collected. */
public final class Changes {
    private final Map<Cell, Usage.Sum> cells = new LinkedHashMap<>();
    private final Map<LocalDate, Tally> tallies = new TreeMap<>();
    private final Map<LocalDate, CostliestRuns> costliest = new LinkedHashMap<>();
    private final Map<Sampled.Key, Sampled> samples = new LinkedHashMap<>();
    private final List<CostedRun> singledOut = new ArrayList<>();
    private @Nullable Map<Cell, Usage> totals;

    public void add(Sampled sampled) {
        samples.merge(sampled.key(), sampled, Sampled::merge);
    }

    public void add(Cell cell, Usage difference) {
        cells.computeIfAbsent(cell, unused -> new Usage.Sum()).add(difference);
        totals = null;
    }

    public void add(LocalDate day, Tally tally) {
        tallies.merge(day, tally, Tally::plus);
    }

    /** Passes a run on by itself. Its figures are among the cells' already. */
    public void singleOut(CostedRun run) {
        singledOut.add(run);
    }

    void addRun(CostedRun run, Predicate<CostedRun> notable) {
        add(run.cell(), run.usage());
        costliest.computeIfAbsent(run.day(), unused -> new CostliestRuns()).offer(run);
        if (notable.test(run)) {
            singleOut(run);
        }
    }

    void correct(CostedRun before, CostedRun after) {
        add(before.cell(), before.usage().negated());
        add(after.cell(), after.usage());
        singleOut(after);
    }

    /** In the order in which each was first changed. */
    public Map<Cell, Usage> cells() {
        if (totals == null) {
            Map<Cell, Usage> added = new LinkedHashMap<>();
            cells.forEach((cell, sum) -> added.put(cell, sum.total()));
            totals = Collections.unmodifiableMap(added);
        }
        return totals;
    }

    public Collection<Sampled> samples() {
        return Collections.unmodifiableCollection(samples.values());
    }

    public Map<LocalDate, Tally> tallies() {
        return Collections.unmodifiableMap(tallies);
    }

    /** Each day's costliest new runs, then those singled out. A later entry for a run replaces an earlier one. */
    public List<CostedRun> notableRuns() {
        List<CostedRun> runs = new ArrayList<>();
        costliest.values().forEach(day -> runs.addAll(day.runs()));
        runs.addAll(singledOut);
        return runs;
    }
}
