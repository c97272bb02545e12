package dev.scanmeter.cost;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Filter;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.History;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.Traits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Takes a walk apart for a reader. Its figures come from the same estimator that prices a run. */
final class Explainer {
    private static final int MAX_FILTERS = 50;

    private final ReadRules rules;
    private final Walk walk;

    Explainer(ReadRules rules, Walk walk) {
        this.rules = rules;
        this.walk = walk;
    }

    Explanation explain(QueryShape shape, Tariff tariff) {
        Map<Skipping, Costing> costs = new EnumMap<>(Skipping.class);
        for (Skipping skipping : Skipping.values()) {
            costs.put(skipping, estimator(skipping).cost(shape, tariff));
        }
        List<Explanation.Table> tables;
        try {
            tables = walk.reached().stream()
                    .map(reached -> table(reached.source(), reached.scans()))
                    .sorted(Comparator.comparingLong(Explanation.Table::bytesRead)
                            .reversed())
                    .toList();
        } catch (ArithmeticException tooLargeToBeReal) {
            tables = List.of();
        }
        return new Explanation(costs, tables, List.copyOf(walk.unknownTables()), walk.refusedBy(), rules.dialect());
    }

    private Estimator estimator(Skipping skipping) {
        return new Estimator(rules, walk, skipping, new ListedColumns(List.of()));
    }

    private Explanation.Table table(Source source, List<Scan> scans) {
        List<Snapshot> snapshots =
                source.tables().stream().map(walk::snapshotOf).toList();
        List<Map<String, Reads>> statements = statements(Skipping.CLUSTERED);
        List<Reads> reads = readsOf(source, statements);
        List<Selection> blocks = source.tables().stream()
                .map(table -> readsOf(table, statements).map(Reads::blocks).reduce(Selection.NONE, Selection::or))
                .toList();
        long blockCount = sum(snapshots, Snapshot::blockCount);
        return new Explanation.Table(
                source.name(),
                snapshots.get(snapshots.size() - 1).layout(),
                snapshots.stream()
                        .map(snapshot -> snapshot.traits().level())
                        .max(Comparator.naturalOrder())
                        .orElseThrow(),
                snapshots.stream().anyMatch(snapshot -> snapshot.traits().bytesEstimated()),
                snapshots.stream().anyMatch(snapshot -> scans.stream().anyMatch(scan -> skipsUnseen(scan, snapshot))),
                blockCount,
                sum(blocks, Selection::count),
                sum(snapshots, Snapshot::bytes),
                sum(reads, Reads::bytesRead),
                sum(readsOf(source, statements(Skipping.PARTITIONED)), Reads::bytesRead),
                sum(reads, Reads::bytesChanged),
                columns(snapshots, reads),
                filters(source, scans, blockCount),
                scans.stream()
                        .flatMap(scan -> scan.stopped().stream())
                        .distinct()
                        .limit(MAX_FILTERS)
                        .toList(),
                new Explanation.BlockMap(end(source, true), end(source, false), BlockShares.of(snapshots, blocks)));
    }

    private List<Map<String, Reads>> statements(Skipping skipping) {
        return walk.steps().stream().map(estimator(skipping)::reads).toList();
    }

    private static List<Reads> readsOf(Source source, List<Map<String, Reads>> statements) {
        return source.tables().stream()
                .flatMap(table -> readsOf(table, statements))
                .toList();
    }

    private static Stream<Reads> readsOf(History table, List<Map<String, Reads>> statements) {
        return statements.stream().flatMap(tables -> Stream.ofNullable(tables.get(table.name())));
    }

    private static List<Explanation.Column> columns(List<Snapshot> snapshots, List<Reads> reads) {
        return snapshots.stream()
                .flatMap(snapshot -> snapshot.columns().stream())
                .distinct()
                .map(name -> new Explanation.Column(
                        name,
                        sum(
                                snapshots,
                                snapshot ->
                                        snapshot.bytes(name, snapshot.index().all())),
                        sum(reads, read -> read.bytesOf(name)),
                        reads.stream().anyMatch(read -> read.hasColumn(name))))
                .sorted(Comparator.comparingLong(Explanation.Column::bytesRead)
                        .thenComparingLong(Explanation.Column::bytes)
                        .reversed())
                .toList();
    }

    private List<Explanation.Filter> filters(Source source, List<Scan> scans, long blocks) {
        Map<String, Explanation.Filter> byText = new LinkedHashMap<>();
        for (Scan scan : scans) {
            for (Filter filter : scan.filters()) {
                if (byText.size() < MAX_FILTERS) {
                    byText.computeIfAbsent(filter.text(walk.bindings()), text -> {
                        Scan alone = new Scan(scan.table(), List.of(), List.of(filter), 1, List.of());
                        long left = sum(
                                walk.visit(alone, source),
                                visit -> visit.read().blocks().count());
                        return new Explanation.Filter(text, blocks - left, obstacle(source, alone), filter.columns());
                    });
                }
            }
        }
        return List.copyOf(byText.values());
    }

    /** Whether the scan tests a column that the table is arranged by, in a way that its metadata does not show. */
    private static boolean skipsUnseen(Scan scan, Snapshot table) {
        Layout layout = table.layout();
        return scan.filters().stream()
                .flatMap(filter -> filter.columns().stream())
                .anyMatch(column -> table.traits().level() == Traits.Level.NOTHING
                        ? layout.isKey(column)
                        : layout.clusterBy().contains(column)
                                && !table.index().hasStatistics(column)
                                && !table.index().holdsValuesOf(column));
    }

    /** Of several reasons, that a column is no key says the least. */
    private Optional<Predicate.Opaque> obstacle(Source source, Scan alone) {
        List<Snapshot> keyed = new ArrayList<>(
                List.of(walk.snapshotOf(source.tables().get(source.tables().size() - 1))));
        if (source instanceof Source.Wildcard wildcard) {
            keyed.add(wildcard.suffixes());
        }
        List<Predicate> bound = keyed.stream()
                .flatMap(snapshot -> walk.read(alone, snapshot).filters().stream())
                .toList();
        boolean canSkip = bound.stream().anyMatch(Predicate::canSkip);
        if (skipsUnseen(alone, keyed.get(0))
                && (!canSkip || keyed.get(0).traits().level() == Traits.Level.NOTHING)) {
            return Optional.of(Predicate.Opaque.BOUNDS_UNKNOWN);
        }
        return canSkip
                ? Optional.empty()
                : bound.stream()
                        .flatMap(predicate -> predicate.reasons().stream())
                        .min(Comparator.comparing(Predicate.Opaque.NOT_A_KEY::equals));
    }

    /** The first or the last partition, or suffix. */
    private String end(Source source, boolean first) {
        Snapshot snapshot = source instanceof Source.Wildcard wildcard
                ? wildcard.suffixes()
                : walk.snapshotOf(source.tables().get(0));
        if (snapshot.layout().partitioning().isEmpty() || snapshot.blockCount() == 0) {
            return "";
        }
        Value partition = snapshot.block(first ? 0 : snapshot.blockCount() - 1).partition();
        if (partition.equals(Block.UNKNOWN)) {
            return "not known";
        }
        return partition.equals(Value.NULL) ? "null" : partition.text().replace("T00:00:00Z", "");
    }

    private static <T> long sum(List<T> items, ToLongFunction<T> figure) {
        return items.stream().mapToLong(figure).reduce(0, Math::addExact);
    }
}
