package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Figures;
import java.util.List;
import java.util.Optional;

/** A filter on a later clustering column and none on the first, where that leaves most of the data to be read. */
final class ClusterOrder implements QueryRule {
    private static final long LEAST_BYTES = 1L << 30;

    @Override
    public String id() {
        return "cluster-order";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        return query.explanation().tables().stream()
                .filter(table -> table.bytesRead() >= Math.max(LEAST_BYTES, table.bytesBeforeClustering() / 2))
                .filter(table -> !Signs.skipsAtRunTime(query))
                .flatMap(table -> proposal(table).stream())
                .findFirst();
    }

    private static Optional<Proposal> proposal(Explanation.Table table) {
        List<String> keys = table.layout().clusterBy().stream()
                .filter(column -> !Source.isPartitionColumn(table, column))
                .toList();
        List<String> filtered = table.filters().stream()
                .flatMap(filter -> filter.columns().stream())
                .toList();
        if (keys.isEmpty() || filtered.contains(keys.get(0))) {
            return Optional.empty();
        }
        String found = table.upperBound()
                ? "The metadata does not show what clustering skips."
                : "Clustering leaves " + Figures.percent((double) table.bytesRead() / table.bytesBeforeClustering())
                        + " of its partitions to be read.";
        return keys.stream()
                .filter(filtered::contains)
                .findFirst()
                .map(column -> Proposal.of(
                                Proposal.Change.NOTE,
                                "It filters on " + column + ", but " + table.name() + " is ordered by " + keys.get(0)
                                        + " first.",
                                "The table is clustered by " + String.join(", ", keys) + ". " + found,
                                "Filter on " + keys.get(0) + " too, or put " + column
                                        + " first if most queries filter on it.",
                                1)
                        .onTable(table.name()));
    }
}
