package dev.scanmeter.catalog.lake;

import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Layout;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The layout and the blocks of a table that is kept as files. */
public final class LakeBlocks {
    private LakeBlocks() {}

    /** For partitions that are the values of plain columns. */
    public static Layout layout(List<String> partitionColumns, List<String> clusterBy) {
        return Layout.of(
                partitionColumns.stream()
                        .map(column -> new Layout.Partitioning(column, Transform.IDENTITY, false))
                        .toList(),
                clusterBy);
    }

    /** Takes a value for each partition key, of which there may be none. */
    public static Block block(
            List<Value> partition,
            String id,
            long rows,
            List<Long> bytes,
            Map<String, Block.Bounds> bounds,
            Map<String, Long> nulls) {
        Value first = partition.isEmpty() ? Value.NULL : partition.get(0);
        List<Value> further = partition.size() < 2 ? List.of() : partition.subList(1, partition.size());
        return new Block(first, id, rows, bytes, bounds, further, nulls);
    }

    /** Names the table in what a snapshot's builder refuses. */
    public static <T> T checked(Path table, Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw new InputException(table + ": " + e.getMessage(), e);
        }
    }
}
