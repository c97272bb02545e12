package dev.scanmeter.cost;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Opaque;
import dev.scanmeter.model.Predicate.Test;
import dev.scanmeter.model.Transform;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Filter;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.sql.Wrapper;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Layout.Partitioning;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * How an engine reads SQL, and which tests let it skip blocks.
 *
 * @param onPartitions the functions of the partition column that skip
 * @param onBounds the functions of a column with bounds that skip
 * @param notStated the functions of the partition column about which the vendor is silent
 */
record ReadRules(
        Dialect dialect, Set<Wrapper> onPartitions, Set<Wrapper> onBounds, Set<Wrapper> notStated, Set<Habit> habits) {
    private static final long FOOTER_BYTES = 48 * 1024;

    /** About what a Parquet footer says of one column. A small file is that much longer than its columns' data. */
    private static final long FOOTER_BYTES_PER_COLUMN = 150;

    private static final Set<Opaque> IN_DOUBT = Set.of(Opaque.NOT_CONSTANT, Opaque.NOT_STATED, Opaque.OTHER_TYPE);
    private static final Set<Wrapper> PARTITION_EXPRESSIONS =
            Set.of(Wrapper.DATE, Wrapper.TRUNCATION, Wrapper.DATETIME_TRUNCATION, Wrapper.RANGE_BUCKET);
    private static final Set<Wrapper> UNWRAPPED_BY_TRINO =
            Set.of(Wrapper.DATE, Wrapper.CAST_TO_DATE, Wrapper.WIDENING_CAST, Wrapper.TRUNCATION, Wrapper.YEAR);
    private static final Set<Wrapper> LISTED_BY_BIGQUERY = Set.of(
            Wrapper.DATE,
            Wrapper.CAST_TO_DATE,
            Wrapper.EXTRACT_DATE,
            Wrapper.YEAR,
            Wrapper.TRUNCATION,
            Wrapper.SHIFT,
            Wrapper.DIFFERENCE,
            Wrapper.DAY_AS_TEXT);

    /** What some engines do and others do not. */
    enum Habit {
        /** Bounds and null counts skip on every column, and not only on clustering columns. */
        USES_ALL_BOUNDS,
        /** Any function of plain partition columns skips. */
        TRIES_EACH_PARTITION,
        /** No function of an integer-range column skips, not even the partition expression. */
        NEEDS_BARE_INTEGERS,
        /** An OR across columns skips only by what it implies for each column alone, unless all are plain keys. */
        SPLITS_OR_BY_COLUMN,
        /** A test of the partition column counts in an OR only if every branch has one. */
        NEEDS_PARTITION_IN_EACH_BRANCH,
        /** A filter on a plain partition column does not read it. */
        SETTLES_PLAIN_PARTITIONS,
        /** Nor does a filter that each partition passes or fails whole. */
        SETTLES_WHOLE_PARTITIONS,
        /** Each scan opens its files anew, and reads their footers. */
        OPENS_FILES
    }

    static ReadRules of(Engine engine) {
        return switch (engine) {
            case GENERIC -> plain(Dialect.GENERIC, Habit.SETTLES_PLAIN_PARTITIONS);
            case SNOWFLAKE -> plain(Dialect.SNOWFLAKE, Habit.USES_ALL_BOUNDS);
            case DATABRICKS -> plain(Dialect.DATABRICKS, Habit.USES_ALL_BOUNDS);
            case BIGQUERY ->
                new ReadRules(
                        Dialect.BIGQUERY,
                        LISTED_BY_BIGQUERY,
                        Set.of(),
                        Set.of(Wrapper.IN_ZONE, Wrapper.DATETIME_TRUNCATION),
                        Set.of(Habit.NEEDS_BARE_INTEGERS, Habit.NEEDS_PARTITION_IN_EACH_BRANCH));
            case TRINO, ATHENA ->
                new ReadRules(
                        Dialect.TRINO,
                        UNWRAPPED_BY_TRINO,
                        UNWRAPPED_BY_TRINO,
                        Set.of(),
                        Set.of(
                                Habit.USES_ALL_BOUNDS,
                                Habit.TRIES_EACH_PARTITION,
                                Habit.SPLITS_OR_BY_COLUMN,
                                Habit.SETTLES_PLAIN_PARTITIONS,
                                Habit.SETTLES_WHOLE_PARTITIONS,
                                Habit.OPENS_FILES));
        };
    }

    private static ReadRules plain(Dialect dialect, Habit habit) {
        return new ReadRules(dialect, Set.of(), Set.of(), Set.of(), Set.of(habit));
    }

    /** Whether a block's column that two scans read counts twice. */
    boolean eachScanCounts() {
        return habits.contains(Habit.OPENS_FILES);
    }

    /** What it takes to open these blocks, besides their columns. */
    long footerBytes(Snapshot table, Selection opened) {
        if (!habits.contains(Habit.OPENS_FILES)) {
            return 0;
        }
        long described = Math.min(
                FOOTER_BYTES, FOOTER_BYTES_PER_COLUMN * table.schema().columns().size());
        return described * opened.count() + table.bytesUpTo(FOOTER_BYTES - described, opened);
    }

    /** Whether a filter that cannot skip here might in the engine, as one with a parameter does. */
    boolean mayLimitPartitions(Scan scan, TableRead read, Snapshot table) {
        for (int at = 0; at < read.filters().size(); at++) {
            if (scan.filters().get(at).columns().stream().allMatch(column -> isPartitioned(column, table))
                    && !Collections.disjoint(read.filters().get(at).reasons(), IN_DOUBT)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the scan has what a table that requires a partition filter asks for. */
    boolean limitsPartitions(TableRead read, Snapshot table) {
        return limitsPartitions(new Predicate.And(read.filters()), table);
    }

    private static boolean limitsPartitions(Predicate filter, Snapshot table) {
        return filter.mapTests(test -> isPartitioned(test.column(), table) ? test : Opaque.NOT_A_KEY)
                .canSkip();
    }

    /** Whether any test of one of the columns could skip. */
    boolean hasKey(List<String> columns, Snapshot table) {
        for (String column : columns) {
            if (isPartitioned(column, table) || usesBounds(column, table)) {
                return true;
            }
        }
        return false;
    }

    Filter.Judge judge(Snapshot table) {
        return new Filter.Judge() {
            @Override
            public Predicate allow(Test test, Set<Wrapper> wrappers) {
                return allowed(test, wrappers, table);
            }

            @Override
            public boolean triesTogether(List<String> columns) {
                return habits.contains(Habit.TRIES_EACH_PARTITION) && arePlainKeys(columns, table);
            }
        };
    }

    /** The test if the engine can skip by it in this table, else the reason why not. */
    private Predicate allowed(Test test, Set<Wrapper> wrappers, Snapshot table) {
        List<Partitioning> keys = table.layout().keysOn(test.column());
        boolean hasBounds = usesBounds(test.column(), table);
        if (keys.isEmpty() && !hasBounds) {
            return Opaque.NOT_A_KEY;
        }
        boolean byPartition = false;
        for (Partitioning key : keys) {
            byPartition |= seesThrough(test, wrappers, key);
        }
        boolean byBounds = hasBounds && onBounds.containsAll(wrappers);
        if (!byPartition && !byBounds) {
            return keys.isEmpty() || Collections.disjoint(wrappers, notStated)
                    ? Opaque.HIDDEN_BY_FUNCTION
                    : Opaque.NOT_STATED;
        }
        Test allowed = byBounds ? test : test.onPartitionsAlone();
        return table.index().canAnswer(allowed) ? allowed : whyUnanswered(allowed, keys);
    }

    private static Opaque whyUnanswered(Test test, List<Partitioning> keys) {
        boolean hashed =
                !test.usesBounds() && keys.stream().allMatch(key -> key.transform() instanceof Transform.Bucket);
        return test.isNullTest() || (hashed && test.operator() != Predicate.Operator.IN)
                ? Opaque.NOT_A_RANGE
                : Opaque.OTHER_TYPE;
    }

    /** What the engine makes of a whole filter whose tests it allows, where an OR may span columns. */
    Predicate combine(Predicate filter, List<String> columns, Snapshot table) {
        if (columns.size() < 2 || !filter.canSkip()) {
            return filter;
        }
        if (habits.contains(Habit.NEEDS_PARTITION_IN_EACH_BRANCH) && !limitsPartitions(filter, table)) {
            return filter.mapTests(test -> isPartitioned(test.column(), table) ? Opaque.OR_ACROSS_COLUMNS : test);
        }
        if (!habits.contains(Habit.SPLITS_OR_BY_COLUMN) || arePlainKeys(columns, table)) {
            return filter;
        }
        List<Predicate> implied = new ArrayList<>();
        for (String column : columns) {
            implied.add(filter.mapTests(test -> test.column().equals(column) ? test : Opaque.OR_ACROSS_COLUMNS));
        }
        return new Predicate.And(implied);
    }

    /** Whether the metadata answers a filter on these columns, so that they need not be read for it. */
    boolean settles(Predicate filter, List<String> columns, Snapshot table) {
        boolean plain = true;
        for (String column : columns) {
            if (!isPartitioned(column, table)) {
                return false;
            }
            plain &= table.index().holdsValuesOf(column);
        }
        if (!filter.canSkip()) {
            return false;
        }
        return plain
                ? habits.contains(Habit.SETTLES_PLAIN_PARTITIONS)
                : habits.contains(Habit.SETTLES_WHOLE_PARTITIONS)
                        && table.index().splitsNoPartition(filter);
    }

    private boolean usesBounds(String column, Snapshot table) {
        return table.index().hasStatistics(column)
                && (habits.contains(Habit.USES_ALL_BOUNDS)
                        || table.layout().clusterBy().contains(column));
    }

    private boolean seesThrough(Test test, Set<Wrapper> wrappers, Partitioning key) {
        if (wrappers.contains(Wrapper.ANY)) {
            return key.column().equals(Layout.TABLE_SUFFIX)
                    || (key.isPlain() && habits.contains(Habit.TRIES_EACH_PARTITION));
        }
        if (key.transform() instanceof Transform.Steps && habits.contains(Habit.NEEDS_BARE_INTEGERS)) {
            return wrappers.isEmpty();
        }
        return onPartitions.containsAll(wrappers)
                || (test.transform().equals(key.transform()) && PARTITION_EXPRESSIONS.containsAll(wrappers));
    }

    private static boolean arePlainKeys(List<String> columns, Snapshot table) {
        return columns.stream()
                .allMatch(column -> table.layout().keysOn(column).stream().anyMatch(Partitioning::isPlain));
    }

    private static boolean isPartitioned(String column, Snapshot table) {
        return !table.layout().keysOn(column).isEmpty();
    }
}
