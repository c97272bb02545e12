package dev.scanmeter.table;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** One warehouse's tables through time. Immutable. */
public final class Catalog {
    public static final Catalog EMPTY = new Catalog(Map.of());

    private final Map<String, History> tables;

    private Catalog(Map<String, History> tables) {
        this.tables = tables;
    }

    /** Adds a snapshot, or replaces the table's one of the same time. The supplier is asked only when it is needed. */
    public Catalog with(String table, Instant effectiveAt, Supplier<Snapshot> snapshot) {
        String name = Names.normal(table);
        Map<String, History> more = new HashMap<>(tables);
        History before = tables.getOrDefault(name, new History(name, new TreeMap<>()));
        more.put(name, before.with(effectiveAt, snapshot));
        return new Catalog(more);
    }

    /**
     * The table of that name; else the one whose name is the longest ending of it; else the only one whose name ends
     * with it. Endings are whole parts between dots.
     */
    public Optional<History> find(String table) {
        String name = Names.normal(table);
        int start = 0;
        do {
            History found = tables.get(name.substring(start));
            if (found != null) {
                return Optional.of(found);
            }
            start = name.indexOf('.', start) + 1;
        } while (start > 0);
        String ending = "." + name;
        List<History> longer = tables.values().stream()
                .filter(history -> history.name().endsWith(ending))
                .toList();
        return longer.size() == 1 ? Optional.of(longer.get(0)) : Optional.empty();
    }
}
