package dev.scanmeter.catalog.delta;

import dev.scanmeter.catalog.TableSource;
import dev.scanmeter.catalog.TableState;
import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.catalog.lake.StoredFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A Delta table's directory; under a pattern, a directory of them. */
public final class DeltaTables implements TableSource {
    private final String name;
    private final Path path;
    private final CommitTimes times = new CommitTimes();
    private final Function<StoredFile, ColumnSizes> sizes = StoredFile.remembering(ColumnSizes::read);

    public DeltaTables(String name, Path path) {
        this.name = name;
        boolean isLog = Directories.nameOf(path).equals(Directories.DELTA_LOG);
        this.path = isLog ? path.resolveSibling("") : path;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<TableState> states() {
        List<TableState> states = new ArrayList<>();
        Directories.tables(name, path, "Delta", DeltaTables::tableAt)
                .forEach((table, root) -> states.addAll(states(table, root)));
        return states;
    }

    private static Optional<String> tableAt(Path entry) {
        return Optional.of(entry).filter(Directories::isDeltaTable).map(Directories::nameOf);
    }

    private List<TableState> states(String table, Path root) {
        DeltaLog log = DeltaLog.list(root);
        List<Long> versions = log.versions();
        List<Instant> since = times.of(versions.stream().map(log::recordOf).toList());
        List<TableState> states = new ArrayList<>();
        for (int at = 0; at < versions.size(); at++) {
            long version = versions.get(at);
            states.add(new TableState(
                    table,
                    Optional.of(since.get(at)),
                    Long.toString(version),
                    () -> new FileBlocks(root, log.replay(version), sizes).snapshot()));
        }
        return states;
    }
}
