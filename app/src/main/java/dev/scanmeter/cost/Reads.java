package dev.scanmeter.cost;

import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** What one statement reads of one table. A block's column that two scans read counts once, unless each scan counts. */
final class Reads {
    private final ReadRules rules;
    private final Snapshot table;
    private final Map<String, Selection> shared = new HashMap<>();
    private final Map<String, Long> repeated = new HashMap<>();
    private Selection blocks = Selection.NONE;
    private Selection changed = Selection.NONE;
    private long blocksRepeated;
    private long footerBytes;

    Reads(ReadRules rules, Snapshot table) {
        this.rules = rules;
        this.table = table;
    }

    /** Throws {@link ArithmeticException} if a sum passes a {@code long}. */
    void add(Set<String> columns, Selection read, long times) {
        blocks = blocks.or(read);
        if (!rules.eachScanCounts()) {
            columns.forEach(column -> shared.merge(column, read, Selection::or));
            return;
        }
        columns.forEach(
                column -> repeated.merge(column, Math.multiplyExact(table.bytes(column, read), times), Math::addExact));
        blocksRepeated = Math.addExact(blocksRepeated, Math.multiplyExact(read.count(), times));
        if (columns.stream().anyMatch(table.columns()::contains)) {
            footerBytes = Math.addExact(footerBytes, Math.multiplyExact(rules.footerBytes(table, read), times));
        }
    }

    void change(Selection partitions) {
        changed = changed.or(partitions);
    }

    /** Each block once, however often it is read. */
    Selection blocks() {
        return blocks;
    }

    /** With a block counted for each scan of it, where each scan counts. */
    long blocksRead() {
        return rules.eachScanCounts() ? blocksRepeated : blocks.count();
    }

    boolean hasColumn(String column) {
        return shared.containsKey(column) || repeated.containsKey(column);
    }

    long bytesOf(String column) {
        return table.bytes(column, shared.getOrDefault(column, Selection.NONE)) + repeated.getOrDefault(column, 0L);
    }

    long bytesRead() {
        long bytes = footerBytes;
        for (String column : (rules.eachScanCounts() ? repeated : shared).keySet()) {
            bytes = Math.addExact(bytes, bytesOf(column));
        }
        return bytes;
    }

    long bytesChanged() {
        return changed.ranges() == 0
                ? 0
                : table.columns().stream()
                        .mapToLong(column -> table.bytes(column, changed))
                        .sum();
    }
}
