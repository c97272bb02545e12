package dev.scanmeter.catalog.bigquery;

import dev.scanmeter.model.QualifiedNames;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something for each table. Names that match have the same last part, so a search looks only at those. */
final class ByTable<T> {
    private final Map<String, Map<String, T>> byLastPart = new HashMap<>();

    /** Returns what the table had before. */
    @Nullable
    T put(String table, T value) {
        return namesakes(table).put(table, value);
    }

    T getOrAdd(String table, Supplier<T> first) {
        return namesakes(table).computeIfAbsent(table, unseen -> first.get());
    }

    /** The name may be qualified more or less fully than the one that was put. */
    Optional<T> find(String table) {
        Map<String, T> namesakes = byLastPart.getOrDefault(lastPart(table), Map.of());
        return QualifiedNames.match(table, namesakes.keySet()).map(namesakes::get);
    }

    void forEach(BiConsumer<String, T> action) {
        byLastPart.values().forEach(namesakes -> namesakes.forEach(action));
    }

    static String lastPart(String table) {
        return QualifiedNames.lastPart(table);
    }

    private Map<String, T> namesakes(String table) {
        return byLastPart.computeIfAbsent(lastPart(table), unseen -> new HashMap<>());
    }
}
