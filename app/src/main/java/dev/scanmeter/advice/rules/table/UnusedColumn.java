package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.WorkloadRule;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.QualifiedNames;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Columns that take up much of a table, and that no query reads. */
final class UnusedColumn implements WorkloadRule {
    private static final double LEAST_SHARE = 0.1;
    private static final int MOST_NAMED = 5;

    @Override
    public String id() {
        return "unused-column";
    }

    @Override
    public List<Broad> review(Workload workload, Workload.Whole whole, List<Case> queries) {
        return whole.sites().stream()
                .flatMap(site -> Lineage.of(site, whole, Lineage.DAYS_TO_CALL_UNUSED).stream()
                        .flatMap(
                                lineage -> Queried.in(site, queries).flatMap(table -> review(table, lineage).stream())))
                .toList();
    }

    /** The largest first, and none unless together they are worth dropping. A key is in use, and so is a column that a reader names. */
    static List<String> in(Snapshot table, String name, Lineage lineage) {
        List<Case> readers = table.bytes() < Storage.WORTH_NAMING ? List.of() : lineage.knownReaders(name);
        if (readers.isEmpty()) {
            return List.of();
        }
        Set<String> unread = new HashSet<>(table.columns());
        readers.forEach(query -> unread.retainAll(Queried.readOf(query, name).orElseThrow().columns().stream()
                .filter(column -> !column.isRead())
                .map(Explanation.Column::name)
                .collect(Collectors.toSet())));
        unread.removeIf(column -> table.layout().isKey(column)
                || lineage.readersOf(name).stream()
                        .anyMatch(job -> job.words().contains(QualifiedNames.lastPart(column))));
        Selection all = table.index().all();
        long bytes =
                unread.stream().mapToLong(column -> table.bytes(column, all)).sum();
        return bytes < Math.max(Storage.WORTH_NAMING, LEAST_SHARE * table.bytes())
                        || unread.size() == table.columns().size()
                ? List.of()
                : unread.stream()
                        .sorted(Comparator.comparingLong((String column) -> -table.bytes(column, all))
                                .thenComparing(Comparator.naturalOrder()))
                        .toList();
    }

    private static Optional<Broad> review(Queried queried, Lineage lineage) {
        Snapshot table = queried.table();
        List<String> columns = in(table, queried.name(), lineage);
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Storage storage =
                Storage.of(queried.site(), table, table.partitions(), columns, lineage.ageing(queried.name()));
        String named = String.join(", ", columns.subList(0, Math.min(MOST_NAMED, columns.size())))
                + (columns.size() > MOST_NAMED ? " and " + (columns.size() - MOST_NAMED) + " more" : "");
        Proposal proposal = Proposal.of(
                Proposal.Change.LAYOUT,
                "No query reads " + Figures.counted(columns.size(), "column") + " of " + queried.name() + ": " + named
                        + ".",
                lineage.seen() + " " + storage.text()
                        + (table.traits().bytesEstimated() ? " The sizes of its columns are estimates." : ""),
                "Stop loading what is not read, then archive or drop it, once the table's owner confirms that nothing outside this log needs it.",
                1);
        String ddl = Sql.of(queried.site())
                .dropColumns(
                        queried.name(),
                        columns.stream().filter(column -> !column.contains(".")).toList());
        return Optional.of(
                new Broad(queried.site(), proposal.onTable(queried.name()).withDdl(ddl), List.of(), storage.aMonth()));
    }
}
