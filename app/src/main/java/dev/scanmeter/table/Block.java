package dev.scanmeter.table;

import dev.scanmeter.model.Value;
import java.util.List;
import java.util.Map;

/**
 * The metadata of one block.
 *
 * @param partition {@link Value#NULL} for the null partition, and in a table without partitions
 * @param bytes for each of the table's columns, in their order
 * @param bounds by column name, for the columns that have them in this block
 */
public record Block(Value partition, String id, long rows, List<Long> bytes, Map<String, Bounds> bounds) {
    public Block {
        bytes = List.copyOf(bytes);
        bounds = Map.copyOf(bounds);
    }

    /** No value of the column that is not null lies outside these. */
    public record Bounds(Value min, Value max) {}
}
