package dev.scanmeter.cost;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.table.Selection;
import java.util.LinkedHashSet;
import java.util.Set;

/** How much of a table's layout a query may use. A run uses all of it; the others show what the layout saves. */
public enum Skipping {
    UNPARTITIONED,
    PARTITIONED,
    CLUSTERED;

    Selection blocks(Visit visit) {
        return switch (this) {
            case UNPARTITIONED -> visit.snapshot().index().all();
            case PARTITIONED ->
                visit.snapshot()
                        .index()
                        .partitionsAlone()
                        .mightMatch(new Predicate.And(visit.read().filters()));
            case CLUSTERED -> visit.read().blocks();
        };
    }

    /** Without partitions, no filter is settled by the metadata, so each reads its columns. */
    Set<String> columns(Visit visit) {
        if (this != UNPARTITIONED) {
            return visit.read().columns();
        }
        Set<String> columns = new LinkedHashSet<>(visit.read().columns());
        visit.scan().filters().forEach(filter -> columns.addAll(filter.columns()));
        return columns;
    }
}
