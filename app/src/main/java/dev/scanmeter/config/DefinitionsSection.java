package dev.scanmeter.config;

import dev.scanmeter.cost.Definitions;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.table.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** A warehouse's {@code views} and {@code compute_sizes}, with what its {@code tables} say of queries. A view that cannot be read is an error. */
final class DefinitionsSection {
    private static final List<String> VIEW_KEYS = List.of("name", "sql");

    private DefinitionsSection() {}

    static Definitions read(Section warehouse, List<TableSection> tables, Engine engine) {
        Set<String> tableNames = tables.stream().map(TableSection::normalName).collect(Collectors.toSet());
        Map<String, String> views = new HashMap<>();
        Map<String, Setting> places = new HashMap<>();
        for (Setting entry : warehouse.items("views")) {
            Section view = entry.section(VIEW_KEYS);
            String name = Names.normal(view.required("name").name());
            if (tableNames.contains(name)
                    || views.put(name, view.required("sql").text()) != null) {
                throw entry.error("this view has the same name as a table or an earlier view");
            }
            places.put(name, entry);
        }
        Definitions definitions = new Definitions(
                tableNames,
                tables.stream()
                        .filter(TableSection::requiresFilter)
                        .map(TableSection::normalName)
                        .collect(Collectors.toSet()),
                views,
                computeSizes(warehouse));
        if (!views.isEmpty()) {
            definitions.viewProblems(engine).forEach((name, problem) -> {
                throw places.getOrDefault(name, warehouse.required("views")).error(problem);
            });
        }
        return definitions;
    }

    private static Map<String, String> computeSizes(Section warehouse) {
        return warehouse.optional("compute_sizes").map(Setting::entries).orElse(Map.of()).values().stream()
                .collect(Collectors.toMap(
                        size -> size.key().toLowerCase(Locale.ROOT), Setting::name, (first, same) -> first));
    }
}
