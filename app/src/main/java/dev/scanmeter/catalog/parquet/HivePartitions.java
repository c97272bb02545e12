package dev.scanmeter.catalog.parquet;

import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Value;
import dev.scanmeter.model.Value.Kind;
import dev.scanmeter.table.Names;
import dev.scanmeter.table.Types;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The partition values that {@code key=value} directories give to the files below them. */
final class HivePartitions {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

    private final Map<Path, Map<String, String>> byDirectory = new HashMap<>();
    private final Map<String, Kind> kinds = new LinkedHashMap<>();

    /** There must be at least one file. */
    HivePartitions(Path root, List<StoredFile> files) {
        Path first = files.get(0).path();
        Map<String, String> expected = written(root, first);
        for (StoredFile file : files) {
            Map<String, String> own =
                    byDirectory.computeIfAbsent(directoryOf(file.path()), unseen -> written(root, file.path()));
            if (!own.keySet().equals(expected.keySet())) {
                throw new InputException(file.path() + " is partitioned by " + own.keySet() + ", but " + first + " by "
                        + expected.keySet() + ".");
            }
        }
        expected.keySet().forEach(key -> kinds.put(key, kindOf(key)));
    }

    List<String> keys() {
        return List.copyOf(kinds.keySet());
    }

    List<Value> valuesOf(StoredFile file) {
        Map<String, String> texts = byDirectory.getOrDefault(directoryOf(file.path()), Map.of());
        return kinds.entrySet().stream()
                .map(key -> {
                    String text = texts.getOrDefault(key.getKey(), NULL);
                    return text.equals(NULL)
                            ? Value.NULL
                            : key.getValue().parse(text).orElseThrow();
                })
                .toList();
    }

    private Kind kindOf(String key) {
        List<String> texts = byDirectory.values().stream()
                .map(values -> values.getOrDefault(key, NULL))
                .filter(text -> !text.equals(NULL))
                .distinct()
                .toList();
        return Types.kindOf(texts);
    }

    private static Path directoryOf(Path file) {
        return file.resolveSibling("");
    }

    private static Map<String, String> written(Path root, Path file) {
        Map<String, String> values = new LinkedHashMap<>();
        for (Path directory : directoryOf(root.relativize(file))) {
            String[] parts = directory.toString().split("=", 2);
            if (parts.length == 2 && !parts[0].isBlank()) {
                String key = Names.normal(Directories.unescape(parts[0]));
                if (values.put(key, Directories.unescape(parts[1])) != null) {
                    throw new InputException(file + " is in two directories that set " + key + ".");
                }
            }
        }
        return values;
    }
}
