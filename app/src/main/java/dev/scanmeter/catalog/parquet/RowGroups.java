package dev.scanmeter.catalog.parquet;

import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.catalog.lake.LakeBlocks;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes a block of each row group. The table's columns are those of all its files, matched by name. */
final class RowGroups {
    private final HivePartitions partitions;
    private final List<Footer> footers;
    private final List<String> columns;
    /** The columns whose type differs between files, so that their bounds cannot be compared. */
    private final Set<String> mixed = new HashSet<>();

    RowGroups(HivePartitions partitions, List<Footer> footers) {
        this.partitions = partitions;
        this.footers = footers;
        List<String> keys = partitions.keys();
        this.columns = footers.stream()
                .flatMap(footer -> footer.columns().stream())
                .map(Footer.Column::name)
                .distinct()
                .filter(column -> !keys.contains(column))
                .toList();
        Map<String, Value.Kind> kinds = new HashMap<>();
        for (Footer footer : footers) {
            for (Footer.RowGroup group : footer.rowGroups()) {
                for (int at = 0; at < footer.columns().size(); at++) {
                    String column = footer.columns().get(at).name();
                    group.chunks()
                            .get(at)
                            .bounds()
                            .map(bounds -> bounds.min().kind())
                            .filter(kind -> kinds.computeIfAbsent(column, unseen -> kind) != kind)
                            .ifPresent(kind -> mixed.add(column));
                }
            }
        }
    }

    /** The files are those of the footers, in their order. */
    Snapshot snapshot(Path root, List<StoredFile> files) {
        SnapshotBuilder builder = Snapshot.builder(columns, LakeBlocks.layout(partitions.keys(), List.of()));
        for (int at = 0; at < files.size(); at++) {
            Path path = files.get(at).path();
            String name = path.equals(root)
                    ? Directories.nameOf(path)
                    : root.relativize(path).toString();
            List<Value> partition = partitions.valuesOf(files.get(at));
            Footer footer = footers.get(at);
            for (int number = 0; number < footer.rowGroups().size(); number++) {
                Footer.RowGroup group = footer.rowGroups().get(number);
                if (group.rows() != 0) {
                    builder.add(block(partition, name + "#" + number, group.rows(), chunks(footer, group)));
                }
            }
        }
        return builder.build();
    }

    private Block block(List<Value> partition, String id, long rows, Map<String, Footer.Chunk> chunks) {
        List<Long> bytes = new ArrayList<>(columns.size());
        Map<String, Block.Bounds> bounds = new HashMap<>();
        Map<String, Long> nulls = new HashMap<>();
        for (String column : columns) {
            Footer.Chunk chunk = chunks.get(column);
            if (chunk == null) {
                bytes.add(0L);
                nulls.put(column, rows);
            } else {
                bytes.add(chunk.bytes());
                chunk.nulls().ifPresent(count -> nulls.put(column, count));
                chunk.bounds().filter(known -> !mixed.contains(column)).ifPresent(known -> bounds.put(column, known));
            }
        }
        return LakeBlocks.block(partition, id, rows, bytes, bounds, nulls);
    }

    private static Map<String, Footer.Chunk> chunks(Footer footer, Footer.RowGroup group) {
        Map<String, Footer.Chunk> chunks = new HashMap<>();
        for (int at = 0; at < footer.columns().size(); at++) {
            chunks.put(footer.columns().get(at).name(), group.chunks().get(at));
        }
        return chunks;
    }
}
