package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.WorkloadRule;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Grain;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A table is cut finer than helps, or is running out of partitions. */
final class TinyPartitions implements WorkloadRule {
    private static final int MANY = 1_000;
    private static final int BIGQUERY_LIMIT = 10_000;
    private static final int NEAR_THE_LIMIT = 9_000;

    @Override
    public String id() {
        return "tiny-partitions";
    }

    @Override
    public List<Broad> review(Workload workload, Workload.Whole whole, List<Case> queries) {
        return Queried.all(whole, queries)
                .flatMap(table -> review(table).stream())
                .toList();
    }

    private static Optional<Broad> review(Queried queried) {
        List<Snapshot.Partition> partitions = queried.table().partitions();
        if (partitions.size() < MANY) {
            return Optional.empty();
        }
        long mean = queried.table().bytes() / partitions.size();
        boolean nearLimit = queried.site().engine() == Engine.BIGQUERY && partitions.size() >= NEAR_THE_LIMIT;
        if (mean >= Timeline.LEAST_PARTITION_BYTES && !nearLimit) {
            return Optional.empty();
        }
        Layout layout = queried.table().layout();
        String column = layout.keys().get(0).column();
        Optional<TimeKey> coarser =
                coarser(layout, partitions.get(partitions.size() / 2).value(), mean);
        List<String> clusterBy = Stream.concat(Stream.of(column), layout.clusterBy().stream())
                .distinct()
                .limit(Arrangement.MOST_CLUSTER_KEYS)
                .toList();
        return Optional.of(queried.note(
                queried.name() + (nearLimit ? " is close to the limit on partitions." : " has many tiny partitions."),
                "Its " + Figures.counted(partitions.size(), "partition") + " hold " + Figures.bytes(mean)
                        + " on average. "
                        + (nearLimit
                                ? "BigQuery allows a table " + Figures.count(BIGQUERY_LIMIT) + "."
                                : "Each adds to the time that a query takes to plan, and skipping one saves next to nothing."),
                coarser.map(key -> "Partition it by " + key.period()).orElse("Use fewer, wider partitions")
                        + ", and cluster it by " + column + ".",
                coarser.filter(key -> queried.table().schema().columns().contains(column))
                        .map(key -> Sql.of(queried.site()).arrange(queried.name(), coarser, layout, clusterBy))
                        .orElse("")));
    }

    private static Optional<TimeKey> coarser(Layout layout, Value sample, long mean) {
        if (!(sample instanceof Value.Time) || layout.keys().size() > 1) {
            return Optional.empty();
        }
        Layout.Partitioning key = layout.keys().get(0);
        boolean hourly = key.transform() instanceof Transform.Truncate truncate && truncate.grain() == Grain.HOUR;
        return Optional.of(new TimeKey(
                key.column(),
                hourly && mean >= Timeline.LEAST_PARTITION_BYTES / 24 ? Grain.DAY : Grain.MONTH,
                key.ofDates() || sample instanceof Value.Date));
    }
}
