package dev.scanmeter.cost;

import dev.scanmeter.sql.Views;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a warehouse's settings say of its tables, views and clusters, beside the blocks. Names are in lower case.
 *
 * @param filterRequired the tables that refuse a query with no filter that can skip partitions
 * @param views each one's SQL
 * @param computeSizes each cluster's size, for a log that does not give it
 */
public record Definitions(
        Set<String> tables, Set<String> filterRequired, Map<String, String> views, Map<String, String> computeSizes) {
    public static final Definitions NONE = new Definitions(Set.of(), Set.of(), Map.of(), Map.of());

    public Definitions {
        computeSizes = Map.copyOf(computeSizes);
        tables = Set.copyOf(tables);
        filterRequired = Set.copyOf(filterRequired);
        views = Collections.unmodifiableMap(new TreeMap<>(views));
    }

    /** Why each view that cannot be used cannot, by its name. */
    public Map<String, String> viewProblems(Engine engine) {
        return parsedViews(engine).problems();
    }

    Views parsedViews(Engine engine) {
        return Views.of(views, tables, ReadRules.of(engine).dialect());
    }
}
