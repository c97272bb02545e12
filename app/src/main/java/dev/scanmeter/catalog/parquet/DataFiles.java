package dev.scanmeter.catalog.parquet;

import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the files that hold a Parquet table's rows. Hive, Trino and Athena give theirs no extension. */
final class DataFiles {
    private static final int DEEPEST = 32;
    private static final Pattern NO_DATA =
            Pattern.compile("(?is).*+(?<=\\.crc|\\.md|\\.txt|_\\$folder\\$)|readme|thumbs\\.db|desktop\\.ini");

    private DataFiles() {}

    /** In the order of their paths. */
    static List<StoredFile> under(Path root) {
        if (Files.isRegularFile(root)) {
            return StoredFile.find(root).stream().toList();
        }
        List<StoredFile> files = new ArrayList<>();
        collect(root, 0, files);
        return files;
    }

    /** Such a directory keeps files that are no longer part of the table, and only its metadata tells which. */
    static boolean hasOwnMetadata(Path directory) {
        Path iceberg = directory.resolve("metadata");
        return Directories.isDeltaTable(directory)
                || Files.isDirectory(directory.resolve(".hoodie"))
                || (Files.isDirectory(iceberg)
                        && Directories.entries(iceberg).stream()
                                .anyMatch(file -> Directories.nameOf(file).contains(".metadata.json")));
    }

    private static void collect(Path directory, int depth, List<StoredFile> files) {
        if (depth > DEEPEST) {
            throw new InputException(directory + " is more than " + DEEPEST + " directories deep; is a link circular?");
        }
        List<Path> entries = Directories.entries(directory);
        if (hasOwnMetadata(directory)) {
            throw new InputException(directory + " is a Delta, Iceberg or Hudi table, whose deleted files parquet would"
                    + " count; configure it under delta or iceberg.");
        }
        for (Path entry : entries) {
            if (Directories.isHidden(entry)) {
                continue;
            }
            if (Files.isDirectory(entry)) {
                collect(entry, depth + 1, files);
            } else if (!NO_DATA.matcher(Directories.nameOf(entry)).matches()) {
                StoredFile file = StoredFile.find(entry)
                        .orElseThrow(() -> new InputException(entry + " is a broken link, or has just been removed."));
                if (file.size() > 0) {
                    files.add(file);
                }
            }
        }
    }
}
