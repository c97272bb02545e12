package dev.scanmeter.catalog.delta;

import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.InputException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commits and the complete checkpoints that a table's log held when it was listed. */
final class DeltaLog {
    private static final Pattern COMMIT = Pattern.compile("(00\\d{18})\\.json");
    private static final Pattern CHECKPOINT = Pattern.compile(
            "(00\\d{18})\\.checkpoint\\.(?:parquet|\\d{10}\\.(\\d{10})\\.parquet|[\\p{XDigit}-]{36}\\.(?:json|parquet))");

    private final Path directory;
    private final NavigableMap<Long, Path> commits = new TreeMap<>();
    private final NavigableMap<Long, List<Path>> checkpoints = new TreeMap<>();

    private DeltaLog(Path directory) {
        this.directory = directory;
    }

    static DeltaLog list(Path table) {
        if (!Directories.isDeltaTable(table)) {
            throw new InputException(table
                    + (Files.exists(table) ? " is not a Delta table: it has no _delta_log." : " does not exist."));
        }
        DeltaLog log = new DeltaLog(table.resolve(Directories.DELTA_LOG));
        Map<String, List<Path>> partsFound = new HashMap<>();
        for (Path file : Directories.entries(log.directory)) {
            Matcher commit = COMMIT.matcher(Directories.nameOf(file));
            Matcher checkpoint = CHECKPOINT.matcher(Directories.nameOf(file));
            if (commit.matches()) {
                log.commits.put(Long.parseLong(commit.group(1)), file);
            } else if (checkpoint.matches() && checkpoint.group(2) == null) {
                log.checkpoints.put(Long.parseLong(checkpoint.group(1)), List.of(file));
            } else if (checkpoint.matches()) {
                List<Path> parts = partsFound.computeIfAbsent(
                        checkpoint.group(1) + checkpoint.group(2), unseen -> new ArrayList<>());
                parts.add(file);
                if (parts.size() == Long.parseLong(checkpoint.group(2))) {
                    log.checkpoints.put(Long.parseLong(checkpoint.group(1)), parts);
                }
            }
        }
        return log;
    }

    /** The versions that can be rebuilt, oldest first. Throws unless the newest in the log is among them. */
    List<Long> versions() {
        TreeSet<Long> present = new TreeSet<>(commits.keySet());
        present.addAll(checkpoints.keySet());
        if (present.isEmpty()) {
            throw new InputException(directory + " holds no commit.");
        }
        List<Long> versions = new ArrayList<>();
        long next = 0;
        for (long version : present) {
            if (version == next || checkpoints.containsKey(version)) {
                versions.add(version);
                next = version + 1;
            }
        }
        if (next <= present.last()) {
            throw new InputException(directory.resolve(String.format(Locale.ROOT, "%020d.json", next))
                    + " is missing and no complete checkpoint follows it, so version " + present.last()
                    + " cannot be rebuilt.");
        }
        return versions;
    }

    /** The version's commit, or its checkpoint if only that is left. */
    StoredFile recordOf(long version) {
        Path commit = commits.get(version);
        Path file = commit != null
                ? commit
                : Objects.requireNonNull(checkpoints.get(version)).get(0);
        return StoredFile.find(file)
                .orElseThrow(() -> StoredFile.unreadable(file, new NoSuchFileException(file.toString())));
    }

    /** Takes one of {@link #versions}. */
    Replay replay(long version) {
        Replay replay = new Replay(directory, version);
        Map.Entry<Long, List<Path>> checkpoint = checkpoints.floorEntry(version);
        if (checkpoint != null) {
            checkpoint.getValue().forEach(replay::checkpoint);
        }
        commits.subMap(checkpoint == null ? -1L : checkpoint.getKey(), false, version, true)
                .values()
                .forEach(replay::commit);
        return replay;
    }
}
