package dev.scanmeter.serve.metrics;

import dev.scanmeter.model.Days;
import dev.scanmeter.model.Usage;
import dev.scanmeter.report.Selection;
import dev.scanmeter.report.Spending;
import dev.scanmeter.report.Spending.Tile;
import dev.scanmeter.report.Sum;
import dev.scanmeter.serve.metrics.Samples.Gauge;
import io.micrometer.core.instrument.Tags;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * The totals of some days, by dashboard and by tile: at most 6 × 51 + 151 series.
 *
 * @param when how the help texts say which days
 */
record Window(String name, String when, Days days) {
    private static final int DASHBOARDS = 50;
    private static final int TILES = 100;

    /** Returns every dashboard's total. */
    Map<String, Sum> collect(Spending spending, Samples out) {
        Map<Tile, Sum> tiles = spending.byTile(Selection.of(days));
        Map<String, Sum> dashboards = new HashMap<>();
        tiles.forEach((tile, sum) -> dashboards.merge(tile.dashboard(), sum, Sum::plus));
        Set<String> named = Set.copyOf(Ranking.costliest(dashboards, DASHBOARDS, Comparator.naturalOrder()));

        Map<String, Sum> shown = new HashMap<>();
        dashboards.forEach(
                (dashboard, sum) -> shown.merge(named.contains(dashboard) ? dashboard : Samples.OTHER, sum, Sum::plus));
        shown.forEach((dashboard, sum) -> add(Tags.of("dashboard", dashboard), sum, out));

        Set<Tile> namedTiles = Set.copyOf(Ranking.costliest(
                tiles, TILES, Comparator.comparing(Tile::dashboard).thenComparing(Tile::name)));
        Gauge tileSpend = gauge("tile_spend_usd", "Spend by tile");
        tiles.forEach((tile, sum) -> {
            boolean hasDashboard = named.contains(tile.dashboard());
            Tags labels = Tags.of(
                    "dashboard", hasDashboard ? tile.dashboard() : Samples.OTHER,
                    "tile", hasDashboard && namedTiles.contains(tile) ? tile.name() : Samples.OTHER);
            out.add(tileSpend, labels, sum.usage().cost().dollars());
        });
        return dashboards;
    }

    private void add(Tags labels, Sum sum, Samples out) {
        Usage usage = sum.usage();
        out.add(gauge("spend_usd", "Spend"), labels, usage.cost().dollars());
        out.add(gauge("runs", "Runs, free and unpriced ones too,"), labels, usage.runs());
        out.add(gauge("unpriced_runs", "Runs with no price"), labels, sum.unpriced());
        out.add(gauge("scanned_bytes", "Bytes scanned"), labels, usage.bytesScanned());
        out.add(gauge("billed_bytes", "Bytes billed"), labels, usage.bytesBilled());
        out.addRatio(
                gauge("pruning_ratio", "The share of blocks skipped"),
                labels,
                usage.blocksTotal() - usage.blocksRead(),
                usage.blocksTotal());
    }

    private Gauge gauge(String what, String help) {
        return new Gauge(name + "_" + what, help + " " + when);
    }
}
