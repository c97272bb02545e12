package dev.scanmeter.cost;

import dev.scanmeter.table.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The columns that a log says a run read, as {@code column} or {@code table.column}. They win over those in the SQL. */
final class ListedColumns {
    private final List<String> listed;
    private final Set<String> found = new HashSet<>();

    ListedColumns(List<String> listed) {
        this.listed = listed.stream().map(Names::normal).toList();
    }

    boolean isEmpty() {
        return listed.isEmpty();
    }

    Set<String> in(Visit visit) {
        Set<String> columns = new HashSet<>();
        for (String name : listed) {
            List<String> matches = matching(name, visit);
            for (int dot = name.indexOf('.'); matches.isEmpty() && dot >= 0; dot = name.indexOf('.', dot + 1)) {
                matches = names(name.substring(0, dot), visit.table())
                        ? matching(name.substring(dot + 1), visit)
                        : matches;
            }
            if (!matches.isEmpty()) {
                columns.addAll(matches);
                found.add(name);
            }
        }
        return columns;
    }

    /** One that no table visited so far has, and whose bytes are therefore not known. */
    Optional<String> missing() {
        return listed.stream().filter(name -> !found.contains(name)).findFirst();
    }

    /** A struct stands for its leaves, and a leaf for the struct where only that has a size. */
    private static List<String> matching(String name, Visit visit) {
        List<String> stored = visit.snapshot().columns().stream()
                .filter(column -> name.equals("*")
                        || column.equals(name)
                        || column.startsWith(name + ".")
                        || name.startsWith(column + "."))
                .toList();
        return stored.isEmpty() && visit.snapshot().layout().isKey(name) ? List.of(name) : stored;
    }

    private static boolean names(String owner, String table) {
        return ("." + owner).endsWith("." + table) || table.endsWith("." + owner);
    }
}
