package dev.scanmeter.cost;

import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.table.Names;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds up the bytes of one run's scans. A block's column that two scans read counts once. */
final class Estimator {
    private final ReadRules rules;
    private final Bindings bindings;
    private final List<String> listedColumns;
    private final Set<String> listedAndFound = new HashSet<>();
    private final Map<String, Reads> tables = new HashMap<>();

    private static final class Reads {
        private final Snapshot table;
        private final Map<String, Selection> byColumn = new HashMap<>();
        private Selection blocks = Selection.NONE;

        Reads(Snapshot table) {
            this.table = table;
        }
    }

    /** Columns that the log lists, as {@code column} or {@code table.column}, win over those in the SQL. */
    Estimator(ReadRules rules, Bindings bindings, List<String> listedColumns) {
        this.rules = rules;
        this.bindings = bindings;
        this.listedColumns = listedColumns.stream().map(Names::normal).toList();
    }

    /** Takes the table under its configured name, since the SQL may spell one table in two ways. */
    void add(Scan scan, String name, Snapshot table) {
        TableRead read = TableRead.of(scan, table, bindings, rules);
        Reads reads = tables.computeIfAbsent(name, any -> new Reads(table));
        reads.blocks = reads.blocks.or(read.blocks());
        for (String column : listedColumns.isEmpty() ? read.columns() : listedIn(name, table)) {
            reads.byColumn.merge(column, read.blocks(), Selection::or);
        }
    }

    /** A listed column that no table has, whose bytes are therefore not known. */
    Optional<String> missingColumn() {
        return listedColumns.stream()
                .filter(column -> !listedAndFound.contains(column))
                .findFirst();
    }

    Usage usage() {
        Usage total = new Usage(1, 0, 0, Money.ZERO, 0, 0);
        for (Reads reads : tables.values()) {
            long bytes = reads.byColumn.entrySet().stream()
                    .mapToLong(column -> reads.table.bytes(column.getKey(), column.getValue()))
                    .sum();
            total = total.plus(new Usage(0, bytes, 0, Money.ZERO, reads.blocks.count(), reads.table.blockCount()));
        }
        return total;
    }

    private Collection<String> listedIn(String name, Snapshot table) {
        Set<String> found = new HashSet<>();
        List<String> known = table.schema().columns();
        for (String listed : listedColumns) {
            int dot = known.contains(listed) ? -1 : listed.lastIndexOf('.');
            String owner = "." + listed.substring(0, Math.max(dot, 0));
            String column = listed.substring(dot + 1);
            boolean owned = dot < 0 || owner.endsWith("." + name) || ("." + name).endsWith(owner);
            if (owned
                    && (column.equals("*")
                            || known.contains(column)
                            || table.layout().isKey(column))) {
                found.addAll(column.equals("*") ? known : List.of(column));
                listedAndFound.add(listed);
            }
        }
        return found;
    }
}
