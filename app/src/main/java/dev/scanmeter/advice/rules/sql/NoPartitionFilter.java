package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Proposal.Change;
import dev.scanmeter.advice.Proposal.Safety;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.sql.Select;
import java.util.List;
import java.util.Optional;

/** Single rows from all of a table's history. An aggregate may need all of it, and is left alone. */
final class NoPartitionFilter implements QueryRule {
    /** A query that clustering keeps under this share of the blocks is no full scan. */
    private static final double FEW_BLOCKS = 0.1;

    private final LimitSavesNothing limits = new LimitSavesNothing();

    @Override
    public String id() {
        return "no-partition-filter";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        Optional<String> refusedBy = query.explanation().refusedBy();
        if (refusedBy.isPresent()) {
            return Optional.of(Proposal.of(
                            Change.NOTE,
                            "It has no filter that can skip the partitions of " + refusedBy.get() + ".",
                            "The table requires one, so the query is refused.",
                            "Compare the partition column with constants.",
                            1)
                    .onTable(refusedBy.get()));
        }
        boolean isFullScan = query.isModelled()
                ? query.explanation().tables().stream().anyMatch(NoPartitionFilter::isUnfiltered)
                : Signs.reportedFullScan(query).isPresent();
        if (!isFullScan) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        if (!draft.isQuery() || limits.review(query).isPresent()) {
            return Optional.empty();
        }
        return query.isModelled() ? modelled(draft) : reported(draft);
    }

    private static boolean isUnfiltered(Explanation.Table table) {
        return table.layout().partitioning().isPresent()
                && table.blocksRead() > Math.max(1, FEW_BLOCKS * table.blocks())
                && table.filters().stream()
                        .flatMap(filter -> filter.columns().stream())
                        .noneMatch(column -> Source.isPartitionColumn(table, column));
    }

    private static Optional<Proposal> modelled(Draft draft) {
        List<Select> selects = draft.outline().selects();
        boolean summarises = selects.stream().anyMatch(Names::summarises);
        for (Select select : selects) {
            for (Select.Item item : select.items()) {
                Optional<Proposal> found = draft.names()
                        .source(item)
                        .filter(table ->
                                isUnfiltered(table.read()) && table.timeKey().isPresent())
                        .flatMap(table -> stopped(table)
                                .or(() -> summarises || hasOtherCause(draft, table)
                                        ? Optional.empty()
                                        : recent(draft, table, select, item)));
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private static boolean hasOtherCause(Draft draft, Source table) {
        return Signs.skipsAtRunTime(draft.query())
                || draft.tests().stream()
                        .filter(test -> test.table().name().equals(table.name()))
                        .anyMatch(test -> FilterMissesPartition.picksTimes(test)
                                || (test.origin().isPartitionColumn()
                                        && test.comparison().whole().has("select")));
    }

    private static Optional<Proposal> stopped(Source table) {
        Optional<Scan.Stopped> stopped = table.read().stopped().stream()
                .filter(filter -> Source.isPartitionColumn(table.read(), filter.column()))
                .findFirst();
        return stopped.map(filter -> Proposal.of(
                        Change.NOTE,
                        "Its filter on " + filter.column() + " does not reach " + table.name() + ".",
                        "It reads " + table.blocksRead() + ", because "
                                + filter.barrier().reason() + ".",
                        "If the result allows, filter " + filter.column() + " where the table is read.",
                        1)
                .onTable(table.name()));
    }

    /** Of a join, only the first table is narrowed: the others may have to be looked up whole. */
    private static Optional<Proposal> recent(Draft draft, Source table, Select select, Select.Item item) {
        if (!item.join().isEmpty()) {
            return Optional.empty();
        }
        Window window = Window.newest(draft, table, select, item, 1);
        String key = table.timeKey().orElseThrow().column();
        String shown = draft.outline().with(List.of(Draft.requiring(select, window.since(Window.USUAL_DAYS - 1))));
        return draft.cheaper(List.of(Draft.requiring(select, window.within(window.usualDays()))))
                .map(cheaper -> Proposal.of(
                                Change.NARROWING,
                                "It has no filter on " + key + ", so it reads all the history of " + table.name() + ".",
                                "It reads " + table.blocksRead() + ". Over the last " + Window.USUAL_DAYS + " days, it "
                                        + cheaper.effect() + ".",
                                "Filter " + key + " to the days that are needed.",
                                cheaper.shareKept())
                        .withSql(draft.isSound(shown) ? shown : "", Safety.CHECK_WITH_OWNER)
                        .onTable(table.name()));
    }

    private static Optional<Proposal> reported(Draft draft) {
        return Signs.unfiltered(draft.query(), "It has no filter, so it reads all of its tables.")
                .filter(any -> draft.outline().selects().stream()
                        .allMatch(select -> select.where().isEmpty() && !Names.summarises(select)));
    }
}
