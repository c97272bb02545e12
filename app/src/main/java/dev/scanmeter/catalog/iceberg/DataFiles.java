package dev.scanmeter.catalog.iceberg;

import dev.scanmeter.catalog.lake.LakeBlocks;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.jspecify.annotations.Nullable;

/** Describes the data files of one partition spec as blocks. Figures are found by field id, never by name. */
final class DataFiles {
    private final List<Column> columns;
    private final List<Function<StructLike, Value>> keys;
    private final Set<Integer> inPartition;

    DataFiles(Shape shape, PartitionSpec spec) {
        this.columns = shape.columns();
        this.keys = shape.keys().stream()
                .map(key -> key.readerFor(spec).orElse(partition -> Block.UNKNOWN))
                .toList();
        this.inPartition = spec.fields().stream()
                .filter(field -> field.transform().isIdentity())
                .map(PartitionField::sourceId)
                .collect(Collectors.toSet());
    }

    Block block(DataFile file) {
        List<Value> values =
                keys.stream().map(key -> key.apply(file.partition())).toList();
        Map<String, Block.Bounds> bounds = new HashMap<>();
        Map<String, Long> nulls = new HashMap<>();
        for (Column column : columns) {
            bounds(file, column).ifPresent(range -> bounds.put(column.name(), range));
            nulls(file, column).ifPresent(count -> nulls.put(column.name(), count));
        }
        return LakeBlocks.block(
                values, Storage.fileName(file.location()), file.recordCount(), bytes(file), bounds, nulls);
    }

    boolean isEstimated(DataFile file) {
        return unsizedWidth(file) > 0;
    }

    private long unsizedWidth(DataFile file) {
        long width = 0;
        for (Column column : columns) {
            width += lacksSize(file, column) ? column.width() : 0;
        }
        return width;
    }

    /** Columns without sizes share what is left of the file. An engine reads no column that the partition gives. */
    private List<Long> bytes(DataFile file) {
        Map<Integer, Long> sizes = orEmpty(file.columnSizes());
        long widths = unsizedWidth(file);
        long left = widths == 0
                ? 0
                : Math.max(
                        0,
                        file.fileSizeInBytes()
                                - sizes.values().stream()
                                        .mapToLong(Long::longValue)
                                        .sum());
        List<Long> bytes = new ArrayList<>(columns.size());
        for (Column column : columns) {
            long size = 0;
            if (lacksSize(file, column)) {
                size = left * column.width() / widths;
                left -= size;
                widths -= column.width();
            } else if (!inPartition.contains(column.id())) {
                for (Integer id : column.stored()) {
                    size += sizes.getOrDefault(id, 0L);
                }
            }
            bytes.add(size);
        }
        return bytes;
    }

    /** A measured column that is missing among a file's sizes was added after the file was written. */
    private boolean lacksSize(DataFile file, Column column) {
        Map<Integer, Long> sizes = orEmpty(file.columnSizes());
        return (sizes.isEmpty()
                        || (!column.measured() && column.stored().stream().noneMatch(sizes::containsKey)))
                && !inPartition.contains(column.id());
    }

    /** Bounds leave NaN out, so beside it equal ones would wrongly say that the column holds one value. */
    private static Optional<Block.Bounds> bounds(DataFile file, Column column) {
        ByteBuffer lower = orEmpty(file.lowerBounds()).get(column.id());
        ByteBuffer upper = orEmpty(file.upperBounds()).get(column.id());
        if (lower == null
                || upper == null
                || (lower.equals(upper) && orEmpty(file.nanValueCounts()).getOrDefault(column.id(), 0L) > 0)) {
            return Optional.empty();
        }
        return Constants.bounds(column.type(), lower, upper);
    }

    private static Optional<Long> nulls(DataFile file, Column column) {
        return column.neverNull()
                ? Optional.of(0L)
                : Optional.ofNullable(orEmpty(file.nullValueCounts()).get(column.id()))
                        .filter(count -> count >= 0 && count <= file.recordCount());
    }

    private static <T> Map<Integer, T> orEmpty(@Nullable Map<Integer, T> figures) {
        return figures == null ? Map.of() : figures;
    }
}
