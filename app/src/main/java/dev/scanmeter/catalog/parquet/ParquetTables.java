package dev.scanmeter.catalog.parquet;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.scanmeter.catalog.TableSource;
import dev.scanmeter.catalog.TableState;
import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.catalog.lake.LakeBlocks;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.InputException;
import dev.scanmeter.table.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Parquet file or a directory of them; under a pattern, a directory of such tables. */
public final class ParquetTables implements TableSource {
    private static final Pattern NAMED_TABLE = Pattern.compile("(?i)(.+)\\.parquet");

    private final String name;
    private final Path path;
    private final Function<StoredFile, Footer> footers = StoredFile.remembering(Footer::read);

    public ParquetTables(String name, Path path) {
        this.name = name;
        this.path = path;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<TableState> states() {
        Map<Path, List<StoredFile>> listed = new HashMap<>();
        Function<Path, List<StoredFile>> files = root -> listed.computeIfAbsent(root, DataFiles::under);
        return Directories.tables(name, path, "Parquet", entry -> tableAt(entry, files)).entrySet().stream()
                .map(table -> state(table.getKey(), table.getValue(), files.apply(table.getValue())))
                .toList();
    }

    private static Optional<String> tableAt(Path entry, Function<Path, List<StoredFile>> files) {
        String entryName = Directories.nameOf(entry);
        Matcher named = NAMED_TABLE.matcher(entryName);
        boolean isTable = Files.isDirectory(entry)
                ? !entryName.contains("=")
                        && !DataFiles.hasOwnMetadata(entry)
                        && !files.apply(entry).isEmpty()
                : named.matches();
        return isTable ? Optional.of(named.matches() ? named.group(1) : entryName) : Optional.empty();
    }

    private TableState state(String table, Path root, List<StoredFile> files) {
        if (files.isEmpty()) {
            throw new InputException(root + " holds no Parquet file.");
        }
        HashStream64 listing = Hashing.komihash5_0().hashStream();
        files.forEach(file -> listing.putString(root.relativize(file.path()).toString())
                .putLong(file.size())
                .putString(file.modified().toString()));
        return new TableState(table, Optional.empty(), Long.toHexString(listing.getAsLong()), () -> load(root, files));
    }

    private Snapshot load(Path root, List<StoredFile> files) {
        HivePartitions partitions = new HivePartitions(root, files);
        List<Footer> read = files.parallelStream().map(footers).toList();
        return LakeBlocks.checked(root, () -> new RowGroups(partitions, read).snapshot(root, files));
    }
}
