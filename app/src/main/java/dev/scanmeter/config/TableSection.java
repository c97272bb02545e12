package dev.scanmeter.config;

import dev.scanmeter.catalog.BlocksCsv;
import dev.scanmeter.catalog.DeclaredSource;
import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.catalog.TableSource;
import dev.scanmeter.catalog.delta.DeltaTables;
import dev.scanmeter.catalog.parquet.ParquetTables;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One entry of a warehouse's {@code tables}.
 *
 * @param source empty for an entry that only says more of a table that a pattern finds
 */
record TableSection(
        Setting entry,
        String normalName,
        Optional<DeclaredSource> source,
        Map<String, String> derived,
        boolean requiresFilter) {
    private static final List<String> SOURCES = List.of("blocks", "iceberg", "delta", "parquet", "bigquery");
    private static final List<String> KEYS = Stream.concat(
                    SOURCES.stream(),
                    Stream.of("name", "partition_by", "cluster_by", "derived", "require_partition_filter", "history"))
            .toList();
    private static final int MAX_HISTORY = 10_000;
    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z][A-Za-z0-9+]+:/");

    static TableSection read(Setting entry) {
        Section table = entry.section(KEYS);
        String name = table.required("name").name();
        Map<String, String> derived = new HashMap<>();
        table.optional("derived")
                .map(Setting::entries)
                .orElse(Map.of())
                .forEach((column, expression) -> derived.put(Names.normal(column), expression.name()));
        boolean requiresFilter =
                table.optional("require_partition_filter").map(Values::flag).orElse(false);
        if (requiresFilter
                && table.optional("blocks").isPresent()
                && table.optional("partition_by").isEmpty()) {
            throw table.required("require_partition_filter")
                    .error("require_partition_filter goes only with partition_by");
        }
        List<String> given =
                SOURCES.stream().filter(key -> table.optional(key).isPresent()).toList();
        if (given.size() > 1) {
            throw entry.error(
                    "this entry of tables has both " + given.get(0) + " and " + given.get(1) + "; give it one");
        }
        Optional<DeclaredSource> source = given.stream().findFirst().map(kind -> declared(name, kind, table));
        if (source.isEmpty() && !layout(table).equals(Layout.NONE)) {
            throw noSource(entry);
        }
        return new TableSection(entry, Names.normal(name), source, Map.copyOf(derived), requiresFilter);
    }

    /** A table with a source of its own is left out of the patterns that would find it. */
    static List<DeclaredSource> sourcesOf(List<TableSection> tables) {
        List<DeclaredSource> sources = new ArrayList<>();
        Set<String> own = tables.stream()
                .filter(table -> table.source.isPresent())
                .map(TableSection::normalName)
                .collect(Collectors.toSet());
        tables.forEach(table -> table.source.ifPresent(source -> sources.add(
                new TablePattern(source.name()).isPattern()
                        ? new DeclaredSource(source.source(), source.layout(), source.history(), own)
                        : source)));
        for (TableSection table : tables) {
            if (table.source.isEmpty() && sources.stream().noneMatch(source -> source.covers(table.normalName))) {
                throw noSource(table.entry);
            }
        }
        return sources;
    }

    private static RuntimeException noSource(Setting entry) {
        return entry.error("this entry of tables has no blocks, iceberg, delta, parquet or bigquery");
    }

    private static DeclaredSource declared(String name, String kind, Section table) {
        Setting setting = table.required(kind);
        Layout layout = layout(table);
        TableSource source = switch (kind) {
            case "iceberg" -> IcebergSection.read(name, setting);
            case "delta" -> new DeltaTables(name, localPath(name, setting));
            case "parquet" -> new ParquetTables(name, localPath(name, setting));
            case "bigquery" -> BigQuerySection.read(name, setting);
            default -> new BlocksCsv(name, setting.path(), layout);
        };
        int history = table.optional("history")
                .map(most -> Values.positive(most, MAX_HISTORY, "snapshots"))
                .orElse(DeclaredSource.USUAL_HISTORY);
        return new DeclaredSource(source, source instanceof BlocksCsv ? Layout.NONE : layout, history, Set.of());
    }

    private static Path localPath(String name, Setting setting) {
        if (ADDRESS.matcher(setting.name()).lookingAt()) {
            throw setting.error(setting.key() + " of " + name
                    + " must be a path on this machine, not an address; copy or mount the table");
        }
        return setting.path().normalize();
    }

    private static Layout layout(Section table) {
        List<String> columns = table.names("cluster_by").stream()
                .flatMap(names -> List.of(names.split(",", -1)).stream())
                .toList();
        Layout clustered = table.optional("cluster_by")
                .map(setting -> setting.checkedBy(() -> Layout.parse("", columns)))
                .orElse(Layout.NONE);
        return table.optional("partition_by")
                .map(setting -> {
                    String expression = setting.name();
                    return setting.checkedBy(() -> Layout.parse(expression, columns));
                })
                .orElse(clustered);
    }
}
