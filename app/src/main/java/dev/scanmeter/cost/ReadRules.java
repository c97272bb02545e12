package dev.scanmeter.cost;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Opaque;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Filter.Spelling;
import dev.scanmeter.table.Layout.Partitioning;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How an engine reads SQL, and which tests let it skip blocks.
 *
 * @param anyTruncation whether any truncation of the partition column skips, and not only the partition expression
 * @param settlesPartitionFilters whether a filter on a plain partition column is answered without reading the column
 */
record ReadRules(Dialect dialect, Set<Spelling> spellings, boolean anyTruncation, boolean settlesPartitionFilters) {
    private static final long FOOTER_BYTES = 48 * 1024;

    static ReadRules of(Engine engine) {
        return switch (engine) {
            case GENERIC -> new ReadRules(Dialect.GENERIC, Set.of(), false, true);
            case BIGQUERY -> new ReadRules(Dialect.BIGQUERY, Set.of(Spelling.CAST_TO_DATE), true, false);
            case TRINO, ATHENA -> new ReadRules(Dialect.TRINO, Set.of(Spelling.CAST_TO_DATE), true, true);
            case SNOWFLAKE -> new ReadRules(Dialect.SNOWFLAKE, Set.of(), false, false);
            case DATABRICKS -> new ReadRules(Dialect.DATABRICKS, Set.of(), false, false);
        };
    }

    /** Whether a block's column that two scans read counts twice. */
    boolean eachScanCounts() {
        return dialect == Dialect.TRINO;
    }

    /** What it takes to open the blocks that {@link TableRead#opened} gives, besides their columns. */
    long footerBytes(Snapshot table, Selection opened) {
        return dialect == Dialect.TRINO ? table.bytesUpTo(FOOTER_BYTES, opened) : 0;
    }

    /** Whether the scan has what a table that requires a partition filter asks for. */
    boolean limitsPartitions(TableRead read, Snapshot table) {
        return table.layout()
                .partitioning()
                .filter(key -> new Predicate.And(read.filters())
                        .mapTests(test -> key.isOn(test.column()) ? test : Opaque.NOT_A_KEY)
                        .canSkip())
                .isPresent();
    }

    /** The test if the engine can skip by it in this table, else the reason why not. */
    Predicate allow(Test test, Snapshot table) {
        Optional<Partitioning> partition = table.layout().partitioning().filter(key -> key.isOn(test.column()));
        boolean clustered = table.layout().clusterBy().contains(test.column())
                && table.index().hasBounds(test.column());
        if (partition.isEmpty() && !clustered) {
            return Opaque.NOT_A_KEY;
        }
        if (!test.transform().equals(Transform.IDENTITY)
                && partition.filter(key -> seesThrough(test.transform(), key)).isEmpty()) {
            return Opaque.HIDDEN_BY_FUNCTION;
        }
        if (partition.isEmpty() && test.operator() == Predicate.Operator.IS_NULL) {
            return Opaque.NOT_A_RANGE;
        }
        return table.index().canAnswer(test) ? test : Opaque.OTHER_TYPE;
    }

    /** Whether the metadata answers a filter on these columns, so that they need not be read for it. */
    boolean settles(Predicate filter, List<String> columns, Snapshot table) {
        return settlesPartitionFilters
                && table.layout()
                        .partitioning()
                        .filter(key -> key.isPlain() && columns.stream().allMatch(key::isOn))
                        .isPresent()
                && filter.canSkip();
    }

    private boolean seesThrough(Transform transform, Partitioning key) {
        return transform.equals(key.transform()) || (anyTruncation && transform instanceof Transform.Truncate);
    }
}
