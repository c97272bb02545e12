package dev.scanmeter.catalog.iceberg;

import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.catalog.TableState;
import dev.scanmeter.model.QualifiedNames;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;

/** Finds a configured name's tables in a REST catalog. */
final class RestTables {
    private RestTables() {}

    static List<TableState> states(IcebergCatalog source) {
        return Unreadable.naming(source.name(), () -> {
            try (RestSession session = RestSession.open(source.url(), source.properties())) {
                return tables(source, session).stream()
                        .flatMap(table -> table.states().stream())
                        .toList();
            }
        });
    }

    private static List<IcebergTable> tables(IcebergCatalog source, RestSession session) {
        TablePattern pattern = new TablePattern(source.name());
        TablePattern remote = new TablePattern(source.table());
        if (!pattern.isPattern()) {
            String table = QualifiedNames.lastPart(source.table());
            return List.of(find(remote, namespace -> session.load(source.name(), TableIdentifier.of(namespace, table)))
                    .orElseThrow(() -> new Unreadable("the catalog has no table " + source.table())));
        }
        List<TableIdentifier> listed = find(
                        remote, namespace -> session.list(namespace).filter(tables -> !tables.isEmpty()))
                .orElseThrow(() -> new Unreadable("the catalog has no tables in " + remote.namespace()));
        // One that is dropped between the listing and its turn is left out.
        return Parallel.map(listed, table -> {
                    String name = pattern.nameOf(table.name());
                    return Unreadable.naming(name, () -> session.load(name, table));
                })
                .stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** The first part of a long name may be the engine's name for the catalog, and no namespace. */
    private static <T> Optional<T> find(TablePattern name, Function<Namespace, Optional<T>> lookUp) {
        String[] levels = name.namespace().split("\\.", -1);
        Optional<T> asWritten = lookUp.apply(Namespace.of(levels));
        return asWritten.isPresent() || levels.length == 1
                ? asWritten
                : lookUp.apply(Namespace.of(Arrays.copyOfRange(levels, 1, levels.length)));
    }
}
