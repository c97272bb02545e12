package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Usage;
import java.util.Optional;
import java.util.function.Predicate;

/** What a query's figures show, before its text is opened. */
final class Signs {
    private static final double NEARLY_ALL = 0.8;
    private static final int FEWEST_REPORTED_BLOCKS = 50;

    private Signs() {}

    /** A cheap first test, which spares most queries the lexing. */
    static boolean hasFilter(Case query, Predicate<Explanation.Filter> wanted) {
        return query.isModelled()
                && query.explanation().tables().stream()
                        .anyMatch(table -> table.filters().stream().anyMatch(wanted));
    }

    static boolean lacksMetadata(Case query) {
        return query.explanation().costing().shape().understood()
                && !query.explanation().unknownTables().isEmpty();
    }

    /** Where there is no metadata, the log's own evidence that nearly everything is read. */
    static Optional<String> reportedFullScan(Case query) {
        Usage total = query.query().total();
        long runs = Math.max(1, query.query().paidRuns());
        return lacksMetadata(query)
                        && total.blocksTotal() / runs >= FEWEST_REPORTED_BLOCKS
                        && total.blocksRead() >= NEARLY_ALL * total.blocksTotal()
                ? Optional.of("A run scans " + Figures.count(total.blocksRead() / runs) + " of "
                        + Figures.count(total.blocksTotal() / runs) + " partitions, as the warehouse reports.")
                : Optional.empty();
    }

    /** Whether the runs read far less than the model says, as they do where an engine skips while it runs. */
    static boolean skipsAtRunTime(Case query) {
        Usage total = query.query().total();
        long aRun = total.bytesScanned() / Math.max(1, query.query().paidRuns());
        return aRun > 0 && aRun < query.explanation().costing().usage().bytesScanned() / 4;
    }

    /** The note on a {@link #reportedFullScan} that has no filter. */
    static Optional<Proposal> unfiltered(Case query, String cause) {
        return reportedFullScan(query)
                .map(scanned -> Proposal.of(
                        Proposal.Change.NOTE,
                        cause,
                        scanned + " The saving is not priced.",
                        "Add a filter on the date or time that the table is loaded by.",
                        1));
    }
}
