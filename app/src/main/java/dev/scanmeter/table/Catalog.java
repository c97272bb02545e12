package dev.scanmeter.table;

import dev.scanmeter.model.QualifiedNames;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One warehouse's tables through time. Immutable. */
public final class Catalog {
    public static final Catalog EMPTY = new Catalog(Map.of());

    /** A table's snapshot from a time on. The supplier is asked only when it is needed. */
    public record Entry(String table, Instant effectiveAt, Supplier<Snapshot> snapshot) {}

    private final Map<String, History> tables;
    private final Map<String, Set<String>> byLastPart;

    private Catalog(Map<String, History> tables) {
        this.tables = tables;
        byLastPart =
                tables.keySet().stream().collect(Collectors.groupingBy(QualifiedNames::lastPart, Collectors.toSet()));
    }

    public Catalog with(String table, Instant effectiveAt, Supplier<Snapshot> snapshot) {
        return with(List.of(new Entry(table, effectiveAt, snapshot)));
    }

    /** Adds snapshots. Each replaces its table's earlier one of the same time. */
    public Catalog with(List<Entry> entries) {
        Map<String, History> more = new HashMap<>(tables);
        entries.stream()
                .collect(Collectors.groupingBy(entry -> Names.normal(entry.table())))
                .forEach((name, own) -> more.put(
                        name,
                        tables.getOrDefault(name, new History(name, new TreeMap<>()))
                                .with(own)));
        return new Catalog(more);
    }

    public Collection<History> tables() {
        return Collections.unmodifiableCollection(tables.values());
    }

    /** By the rule of {@link QualifiedNames#match}. */
    public Optional<History> find(String table) {
        String name = Names.normal(table);
        return QualifiedNames.match(name, byLastPart.getOrDefault(QualifiedNames.lastPart(name), Set.of()))
                .map(tables::get);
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
