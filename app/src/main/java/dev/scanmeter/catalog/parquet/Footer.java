package dev.scanmeter.catalog.parquet;

import dev.scanmeter.catalog.lake.SafeBounds;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.InputException;
import dev.scanmeter.table.Block.Bounds;
import dev.scanmeter.table.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/** What one Parquet file says of itself. */
public record Footer(List<Column> columns, List<RowGroup> rowGroups) {
    /**
     * A struct gives a column for each leaf, with a dotted name. A list or a map is one column.
     *
     * @param leaves how many of the file's chunks it takes up in each row group
     * @param isScalar whether a row has one value of it, so that the chunk's statistics are of rows
     */
    public record Column(String name, OptionalInt fieldId, int leaves, boolean isScalar) {}

    /** The chunks are in the order of the columns. */
    public record RowGroup(long rows, List<Chunk> chunks) {}

    /** One column in one row group, with its compressed size. */
    public record Chunk(long bytes, Optional<Bounds> bounds, OptionalLong nulls) {}

    public static Footer read(StoredFile file) {
        return ParquetFile.readFooter(file.path(), metadata -> of(metadata, file.path()));
    }

    private static Footer of(ParquetMetadata metadata, Path file) {
        List<Column> columns = new ArrayList<>();
        collect(metadata.getFileMetaData().getSchema(), "", columns);
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new InputException(file + " has two columns named " + column.name() + ".");
            }
        }
        return new Footer(
                List.copyOf(columns),
                metadata.getBlocks().stream()
                        .map(group -> rowGroup(group, columns))
                        .toList());
    }

    private static void collect(GroupType struct, String prefix, List<Column> columns) {
        for (Type field : struct.getFields()) {
            String name = prefix + Names.normal(field.getName());
            boolean single = !field.isRepetition(Type.Repetition.REPEATED);
            if (single && !field.isPrimitive() && field.getLogicalTypeAnnotation() == null) {
                collect(field.asGroupType(), name + ".", columns);
            } else {
                OptionalInt id = field.getId() == null
                        ? OptionalInt.empty()
                        : OptionalInt.of(field.getId().intValue());
                columns.add(new Column(name.intern(), id, leaves(field), single && field.isPrimitive()));
            }
        }
    }

    private static int leaves(Type type) {
        return type.isPrimitive()
                ? 1
                : type.asGroupType().getFields().stream()
                        .mapToInt(Footer::leaves)
                        .sum();
    }

    private static RowGroup rowGroup(BlockMetaData group, List<Column> columns) {
        List<Chunk> chunks = new ArrayList<>(columns.size());
        int first = 0;
        for (Column column : columns) {
            List<ColumnChunkMetaData> leaves = group.getColumns().subList(first, first + column.leaves());
            long bytes = 0;
            for (ColumnChunkMetaData leaf : leaves) {
                bytes += leaf.getTotalSize();
            }
            Optional<Statistics<?>> statistics =
                    column.isScalar() ? Optional.ofNullable(leaves.get(0).getStatistics()) : Optional.empty();
            long nulls = statistics.isPresent() ? statistics.get().getNumNulls() : -1;
            boolean counted = nulls >= 0 && nulls <= group.getRowCount();
            chunks.add(new Chunk(
                    bytes,
                    statistics.flatMap(Footer::bounds),
                    counted ? OptionalLong.of(nulls) : OptionalLong.empty()));
            first += column.leaves();
        }
        return new RowGroup(group.getRowCount(), chunks);
    }

    /** The library has already dropped bounds that an old writer sorted as signed bytes. INT96 has no agreed order. */
    private static Optional<Bounds> bounds(Statistics<?> statistics) {
        PrimitiveType type = statistics.type();
        if (!statistics.hasNonNullValue() || type.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
            return Optional.empty();
        }
        Optional<Bounds> bounds = SafeBounds.of(
                ParquetValues.of(type, statistics.genericGetMin()), ParquetValues.of(type, statistics.genericGetMax()));
        return type.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT ? bounds.map(SafeBounds::ofFloats) : bounds;
    }
}
