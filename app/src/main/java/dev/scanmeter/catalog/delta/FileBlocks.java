package dev.scanmeter.catalog.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.catalog.lake.LakeBlocks;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import dev.scanmeter.table.Traits;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Makes a block of each file that is live in one version. */
final class FileBlocks {
    /** How many files are read in parallel before their blocks are handed on, which bounds the memory. */
    private static final int BATCH = 1024;

    private final Path root;
    private final DeltaSchema schema;
    private final List<DataFile> files;
    private final Function<StoredFile, ColumnSizes> sizes;

    /** Whether each may exist. Often only the log is here, and a missing file costs an exception. */
    private final Map<Path, Boolean> directories = new ConcurrentHashMap<>();

    private record Sized(Block block, boolean isEstimated) {}

    FileBlocks(Path root, Replay replay, Function<StoredFile, ColumnSizes> sizes) {
        this.root = root;
        this.schema = replay.schema();
        this.files = replay.files();
        this.sizes = sizes;
    }

    Snapshot snapshot() {
        List<String> names = schema.stored().stream().map(DeltaColumn::name).toList();
        SnapshotBuilder builder = LakeBlocks.checked(root, () -> Snapshot.builder(names, schema.layout()));
        boolean estimated = false;
        for (int first = 0; first < files.size(); first += BATCH) {
            List<DataFile> batch = files.subList(first, Math.min(files.size(), first + BATCH));
            for (Sized sized : batch.parallelStream().map(this::block).toList()) {
                LakeBlocks.checked(root, () -> builder.add(sized.block()));
                estimated |= sized.isEstimated();
            }
        }
        return LakeBlocks.checked(root, builder.traits(new Traits(Traits.Level.BLOCKS, estimated, false))::build);
    }

    private Sized block(DataFile file) {
        Optional<ColumnSizes> footer = onDisk(file).map(sizes);
        List<Long> bytes = footer.map(
                        known -> schema.stored().stream().map(known::of).toList())
                .orElseGet(() -> ColumnSizes.estimate(file.size(), schema.stored()));
        JsonNode stats = Actions.embedded(file.stats());
        long written = stats.path("numRecords").asLong(-1);
        if (written < 0) {
            written = footer.map(ColumnSizes::rows)
                    .orElseGet(() -> file.deletedRows() + 1 + file.size() / ColumnSizes.rowWidth(schema.stored()));
        }
        long rows = written - file.deletedRows();
        boolean countsAreExact =
                file.deletedRows() == 0 && stats.path("tightBounds").asBoolean(true);
        Map<String, Block.Bounds> bounds = new HashMap<>();
        Map<String, Long> nulls = new HashMap<>();
        for (DeltaColumn column : schema.stored()) {
            column.bounds(stats, schema.stringsCutAt()).ifPresent(known -> bounds.put(column.name(), known));
            long count = column.in(stats.path("nullCount")).asLong(-1);
            // Once rows are deleted, only "none" and "all" still hold of those that are left.
            if (count == 0 || count == written || (countsAreExact && count > 0 && count < written)) {
                nulls.put(column.name(), Math.min(count, rows));
            }
        }
        return new Sized(LakeBlocks.block(partition(file), file.path(), rows, bytes, bounds, nulls), footer.isEmpty());
    }

    /** A value that cannot be compared, such as NaN, leaves the file to be read by any filter. */
    private List<Value> partition(DataFile file) {
        return schema.partitionColumns().stream()
                .map(column -> {
                    JsonNode value = column.in(file.partitionValues());
                    return value.asText("").isEmpty()
                            ? Value.NULL
                            : column.value(value).orElse(Block.UNKNOWN);
                })
                .toList();
    }

    /** A file of another size is a placeholder, or a copy that is under way. */
    private Optional<StoredFile> onDisk(DataFile file) {
        try {
            Path path = root.resolve(
                    file.path().startsWith("file:") ? file.path().substring("file:".length()) : file.path());
            boolean mayExist =
                    directories.computeIfAbsent(path.resolveSibling(""), directory -> !Files.notExists(directory));
            return mayExist ? StoredFile.find(path).filter(found -> found.size() == file.size()) : Optional.empty();
        } catch (InvalidPathException notOfThisMachine) {
            return Optional.empty();
        }
    }
}
