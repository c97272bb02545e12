package dev.scanmeter.table;

import dev.scanmeter.model.QualifiedNames;
import java.time.Instant;
import java.util.HashMap;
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

    /** By the rule of {@link QualifiedNames#match}. */
    public Optional<History> find(String table) {
        return QualifiedNames.match(Names.normal(table), tables.keySet()).map(tables::get);
    }

    /** The tables that a name ending in {@code *} stands for, by what the star matches. All are of one dataset. */
    public Map<String, History> matching(String wildcard) {
        String name = Names.normal(wildcard);
        if (!name.endsWith("*")) {
            return Map.of();
        }
        String prefix = name.substring(name.lastIndexOf('.') + 1, name.length() - 1);
        Map<String, Map<String, History>> byWildcard = new HashMap<>();
        tables.forEach((table, history) -> {
            int suffix = table.lastIndexOf('.') + 1 + prefix.length();
            if (table.startsWith(prefix, suffix - prefix.length())) {
                byWildcard
                        .computeIfAbsent(table.substring(0, suffix) + "*", unused -> new HashMap<>())
                        .put(table.substring(suffix), history);
            }
        });
        return QualifiedNames.match(name, byWildcard.keySet())
                .map(byWildcard::get)
                .orElse(Map.of());
    }
}
