package dev.scanmeter.ledger;

import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The totals. It takes differences in, and gives out the absolute figures that they changed. */
public final class Ledger {
    /** Where the ledger keeps its figures. */
    public record Storage(
            Shelf<Cell, Usage> cells,
            Shelf<LocalDate, Tally> tallies,
            Shelf<LocalDate, List<CostedRun>> costliest,
            Shelf<Sampled.Key, Sampled> samples) {}

    private static final int REMEMBERED = 30_000;

    private final Storage storage;

    public Ledger(Storage storage) {
        this.storage = new Storage(
                new CachedShelf<>(storage.cells(), REMEMBERED),
                storage.tallies(),
                storage.costliest(),
                storage.samples());
    }

    public void post(Changes changes, Consumer<Total> out) {
        changes.cells().forEach((cell, difference) -> {
            Usage usage = storage.cells().getOrDefault(cell, Usage.ZERO).plus(difference);
            if (usage.equals(Usage.ZERO)) {
                storage.cells().remove(cell);
            } else {
                storage.cells().put(cell, usage);
            }
            out.accept(new Total.Spend(cell, usage));
        });
        changes.tallies().forEach((day, difference) -> {
            Tally tally = storage.tallies().getOrDefault(day, Tally.ZERO).plus(difference);
            storage.tallies().put(day, tally);
            out.accept(new Total.Records(day, tally));
        });
        rank(changes.notableRuns(), out);
        changes.samples().forEach(offered -> keep(offered, out));
    }

    private void keep(Sampled offered, Consumer<Total> out) {
        Sampled before = storage.samples().get(offered.key());
        Sampled after = before == null ? offered : before.merge(offered);
        if (!after.equals(before)) {
            storage.samples().put(after.key(), after);
            out.accept(after);
        }
    }

    private void rank(List<CostedRun> runs, Consumer<Total> out) {
        Map<LocalDate, Ranking> rankings = new TreeMap<>();
        for (CostedRun run : runs) {
            // A copy that finished later can move a run past local midnight.
            LocalDate dayBefore = run.day().minusDays(1);
            rankings.computeIfAbsent(dayBefore, this::rankingOf).now().remove(run);
            CostliestRuns ranked =
                    rankings.computeIfAbsent(run.day(), this::rankingOf).now();
            ranked.remove(run);
            ranked.offer(run);
        }
        rankings.forEach((day, ranking) -> {
            List<CostedRun> now = ranking.now().runs();
            if (!now.equals(ranking.stored())) {
                storage.costliest().put(day, now);
                out.accept(new Total.Costliest(day, now));
            }
        });
    }

    private Ranking rankingOf(LocalDate day) {
        Ranking ranking = new Ranking(storage.costliest().getOrDefault(day, List.of()), new CostliestRuns());
        ranking.stored().forEach(ranking.now()::offer);
        return ranking;
    }

    private record Ranking(List<CostedRun> stored, CostliestRuns now) {}
}
