package dev.scanmeter.advice;

import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Samples;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/**
 * The runs of one pattern on one tile.
 *
 * @param byDay never empty
 * @param freeRuns those among them that failed or came from a cache, and cost nothing
 * @param kept the samples, masked or not; empty if no run gave its whole SQL
 * @param uses the columns that the tile really shows; empty if they are not known
 */
public record Query(
        Site site,
        Owner owner,
        QueryShape shape,
        NavigableMap<LocalDate, Usage> byDay,
        long freeRuns,
        Optional<Samples> kept,
        List<String> uses) {
    /** A dashboard and a tile, as reports name them. */
    public record Owner(String dashboard, String tile, Attribution.Kind kind) {
        public String key() {
            return dashboard + " / " + tile;
        }
    }

    /** Those that can be priced and rewritten. Literals decide what is skipped, so masked ones cannot. */
    public Optional<Samples> samples() {
        return isMasked() ? Optional.empty() : kept;
    }

    /** Empty if it has no sample that can be priced. */
    public String latestSql() {
        return samples().map(samples -> samples.latest().sql()).orElse("");
    }

    public boolean isMasked() {
        return kept.filter(samples ->
                        samples.first().isMasked() || samples.latest().isMasked())
                .isPresent();
    }

    public Usage total() {
        return byDay.values().stream().reduce(Usage.ZERO, Usage::plus);
    }

    /** Those that neither failed nor came from a cache. */
    public long paidRuns() {
        return total().runs() - freeRuns;
    }

    /** What a run that is not free costs on average. */
    public Money costOfARun() {
        return total().cost().part(1, Math.max(1, paidRuns()));
    }
}
