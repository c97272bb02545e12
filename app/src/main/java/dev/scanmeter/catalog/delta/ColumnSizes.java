package dev.scanmeter.catalog.delta;

import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.catalog.parquet.Footer;
import dev.scanmeter.table.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the log does not say of a data file, and its footer does. */
record ColumnSizes(long rows, Map<String, Long> byPath, Map<Integer, Long> byFieldId) {
    static ColumnSizes read(StoredFile file) {
        Footer footer = Footer.read(file);
        Map<String, Long> byPath = new HashMap<>();
        Map<Integer, Long> byFieldId = new HashMap<>();
        long rows = 0;
        for (Footer.RowGroup group : footer.rowGroups()) {
            rows += group.rows();
            for (int at = 0; at < footer.columns().size(); at++) {
                Footer.Column column = footer.columns().get(at);
                long bytes = group.chunks().get(at).bytes();
                column.fieldId().ifPresent(id -> byFieldId.merge(id, bytes, Long::sum));
                // A variant is one column of the table and a struct in the file, so each struct gets its total too.
                String path = column.name();
                for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
                    byPath.merge(path.substring(0, end), bytes, Long::sum);
                }
            }
        }
        return new ColumnSizes(rows, Map.copyOf(byPath), Map.copyOf(byFieldId));
    }

    /** A column that was added after the file was written takes up nothing. */
    long of(DeltaColumn column) {
        long byName = byPath.getOrDefault(Names.normal(String.join(".", column.physical())), 0L);
        return column.fieldId().isPresent()
                ? byFieldId.getOrDefault(column.fieldId().getAsInt(), byName)
                : byName;
    }

    /** Shares out all of a file's size by the columns' types. */
    static List<Long> estimate(long size, List<DeltaColumn> columns) {
        List<Long> shares = new ArrayList<>(columns.size());
        long bytesLeft = size;
        long widthLeft = rowWidth(columns);
        for (DeltaColumn column : columns) {
            long share = Math.round((double) bytesLeft * column.width() / widthLeft);
            shares.add(share);
            bytesLeft -= share;
            widthLeft -= column.width();
        }
        return shares;
    }

    static long rowWidth(List<DeltaColumn> columns) {
        long width = 0;
        for (DeltaColumn column : columns) {
            width += column.width();
        }
        return Math.max(1, width);
    }
}
