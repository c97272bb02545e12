package dev.scanmeter.catalog.iceberg;

import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.catalog.TableState;
import dev.scanmeter.catalog.lake.Directories;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.inmemory.InMemoryInputFile;

/** Finds the current metadata of tables on disk, where no catalog points to it. */
final class LocalTables {
    private static final Pattern METADATA_FILE = Pattern.compile("([^.].*?)(?:\\.gz)?\\.metadata\\.json(?:\\.gz)?");
    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,9})(?:-.*)?");
    private static final Pattern UNIQUE_SUFFIX = Pattern.compile("-\\p{XDigit}{32}$");

    private LocalTables() {}

    static List<TableState> states(String name, Path path) {
        TablePattern pattern = new TablePattern(name);
        Map<String, List<Path>> places = pattern.isPattern()
                ? Unreadable.naming(name, () -> tables(pattern, path))
                : Map.of(name, List.of(path));
        return Parallel.map(
                        List.copyOf(places.entrySet()),
                        table -> Unreadable.naming(table.getKey(), () -> newest(table.getKey(), table.getValue())))
                .stream()
                .flatMap(table -> table.states().stream())
                .toList();
    }

    /** Trino ends a directory's name with a UUID, so a table that was made again has several. */
    private static Map<String, List<Path>> tables(TablePattern pattern, Path directory) {
        Map<String, List<Path>> tables = children(directory).stream()
                .filter(child -> !metadataFiles(child.resolve("metadata")).isEmpty())
                .collect(Collectors.groupingBy(
                        child -> pattern.nameOf(
                                UNIQUE_SUFFIX.matcher(Directories.nameOf(child)).replaceFirst("")),
                        TreeMap::new,
                        Collectors.toList()));
        if (tables.isEmpty()) {
            throw new Unreadable("no directory directly in " + directory + " holds a table's metadata directory");
        }
        return tables;
    }

    private static IcebergTable newest(String name, List<Path> places) {
        return places.stream()
                .flatMap(place -> candidates(place).stream())
                .map(file -> open(name, file))
                .max(Comparator.comparingLong(table -> table.metadata().lastUpdatedMillis()))
                .orElseThrow(() -> new Unreadable(places.get(0) + " holds no *.metadata.json file"));
    }

    /** The files that may be the current one. A failed commit can leave a second file of the same version. */
    private static List<Path> candidates(Path place) {
        if (!Files.isDirectory(place)) {
            return List.of(place);
        }
        Path directory = metadataFiles(place).isEmpty() ? place.resolve("metadata") : place;
        List<Path> files = metadataFiles(directory);
        List<Path> hinted = hint(directory)
                .map(hint -> files.stream().filter(file -> isHinted(file, hint)).toList())
                .orElse(List.of());
        int highest = files.stream()
                .mapToInt(file -> version(stem(Directories.nameOf(file))))
                .max()
                .orElse(0);
        return hinted.isEmpty()
                ? files.stream()
                        .filter(file -> version(stem(Directories.nameOf(file))) == highest)
                        .toList()
                : hinted;
    }

    /** A file named v1, v2 and so on is committed once it exists, so for those the hint can only lag. */
    private static boolean isHinted(Path file, String hint) {
        String stem = stem(Directories.nameOf(file));
        return !stem.matches("v\\d+")
                && (hint.matches("\\d{1,9}") ? version(stem) == version(hint) : stem.equals(hint));
    }

    private static Optional<String> hint(Path directory) {
        return Optional.of(directory.resolve("version-hint.text"))
                .filter(Files::exists)
                .map(file -> stem(new String(Storage.readFile(file), StandardCharsets.UTF_8).strip()));
    }

    private static IcebergTable open(String name, Path file) {
        if (!METADATA_FILE.matcher(Directories.nameOf(file)).matches() && Files.exists(file)) {
            throw new Unreadable(file + " is neither a directory nor a *.metadata.json file");
        }
        TableMetadata metadata = Unreadable.parsing(
                file.toString(),
                () -> TableMetadataParser.read(
                        new InMemoryInputFile(Directories.nameOf(file), Storage.readFile(file))));
        // A copy's metadata still names the original's place, so manifests are looked for beside it.
        return new IcebergTable(
                name, metadata, location -> Storage.readFile(file.resolveSibling(Storage.fileName(location))));
    }

    private static List<Path> metadataFiles(Path directory) {
        return Files.isDirectory(directory)
                ? children(directory).stream()
                        .filter(file ->
                                METADATA_FILE.matcher(Directories.nameOf(file)).matches())
                        .toList()
                : List.of();
    }

    private static List<Path> children(Path directory) {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        } catch (IOException e) {
            throw Storage.failure(directory, e);
        }
    }

    private static String stem(String fileName) {
        Matcher name = METADATA_FILE.matcher(fileName);
        return name.matches() ? name.group(1) : fileName;
    }

    private static int version(String stem) {
        Matcher version = VERSION.matcher(stem);
        return version.matches() && !stem.matches("\\d{8}-\\p{XDigit}{4}-.*") ? Integer.parseInt(version.group(1)) : -1;
    }
}
