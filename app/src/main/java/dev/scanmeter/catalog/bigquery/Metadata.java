package dev.scanmeter.catalog.bigquery;

import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.catalog.TableState;
import dev.scanmeter.files.BadValueException;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.QualifiedNames;
import dev.scanmeter.table.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Gathers what exports say of each table, in any order. Each export may qualify a table's name more or less fully. */
final class Metadata {
    private static final int MAX_NAMES_SHOWN = 5;

    private final TablePattern wanted;
    private final ByTable<Sizes> partitions = new ByTable<>();
    private final ByTable<ColumnRows> columns = new ByTable<>();
    private final ByTable<Definition> statements = new ByTable<>();
    private final ByTable<Resource> resources = new ByTable<>();
    private final ByTable<String> unstored = new ByTable<>();

    Metadata(String name) {
        wanted = new TablePattern(Names.normal(name));
    }

    /** An export of one table need not name it. */
    String name(String project, String dataset, String table) {
        if (table.isEmpty() && wanted.isPattern()) {
            throw new BadValueException("table_name is missing");
        }
        if (table.isEmpty()) {
            return wanted.text();
        }
        String namespace = project.isEmpty() ? dataset : project + "." + dataset;
        return Names.normal(dataset.isEmpty() ? table : namespace + "." + table);
    }

    /** Takes a row of any of the views; false if it is of none. */
    boolean add(Row row) {
        boolean isPartition = row.hasAny("partition_id", "total_rows", "total_logical_bytes");
        boolean isColumn = row.hasAny("column_name", "field_path", "data_type");
        if (!isPartition && !isColumn && !row.hasAny("ddl", "table_name")) {
            return false;
        }
        if (row.has("ddl")) {
            String known = row.has("table_name") ? name(row) : "";
            row.as("ddl", ddl -> Ddl.read(new Tokens(ddl), known, this));
        }
        if (row.has("table_type") && row.has("table_name")) {
            type(name(row), row.get("table_type"));
        }
        if (isPartition) {
            addPartition(row);
        }
        if (isColumn) {
            columns.getOrAdd(name(row), ColumnRows::new).add(row);
        }
        return true;
    }

    void type(String table, String type) {
        if (Names.normal(type).endsWith("view")) {
            unstored.put(table, "a view");
        } else if (type.equalsIgnoreCase("external")) {
            unstored.put(table, "an external table");
        }
    }

    void statement(String table, Definition definition) {
        Definition earlier = statements.put(table, definition);
        if (earlier != null && !earlier.equals(definition)) {
            throw new BadValueException("defines " + table + " a second time, and differently");
        }
    }

    void resource(String table, Resource resource) {
        if (resources.put(table, resource) != null) {
            throw new BadValueException(table + " is described a second time; remove the older export");
        }
    }

    /** The tables that the configured name stands for. The origin is what messages call the exports. */
    List<TableState> states(String origin) {
        Map<String, Sizes> sized = new TreeMap<>();
        partitions.forEach(sized::put);
        resources.forEach((table, resource) -> resource.total()
                .filter(total -> partitions.find(table).isEmpty())
                .ifPresent(total -> sized.put(table, total)));
        sized.keySet().removeIf(table -> unstored.find(table).isPresent());
        Map<String, String> chosen = wanted.isPattern()
                ? matching(sized.keySet())
                : QualifiedNames.match(wanted.text(), sized.keySet())
                        .map(table -> Map.of(table, wanted.text()))
                        .orElse(Map.of());
        if (chosen.isEmpty()) {
            throw new InputException(origin + ": " + whyNone(sized.keySet()) + ".");
        }
        return sized.entrySet().stream()
                .filter(table -> chosen.containsKey(table.getKey()))
                .map(table -> table(table.getKey(), table.getValue())
                        .state(chosen.getOrDefault(table.getKey(), table.getKey()), origin))
                .toList();
    }

    private String name(Row row) {
        return name(row.get("table_catalog"), row.get("table_schema"), row.get("table_name"));
    }

    private void addPartition(Row row) {
        long id = row.has("partition_id") ? row.as("partition_id", Sizes::id) : Sizes.WHOLE_TABLE;
        boolean isBuffer = id == Sizes.UNPARTITIONED || id == Sizes.STREAMING;
        if (isBuffer && !row.has("total_logical_bytes")) {
            return;
        }
        Sizes sizes = partitions.getOrAdd(name(row), Sizes::new);
        sizes.add(id, row.count("total_rows"), row.count("total_logical_bytes"));
        row.time("last_modified_time").ifPresent(sizes::modifiedAt);
    }

    /** The name that each table under the pattern goes by. Under a bare star, that is all the export says of it. */
    private Map<String, String> matching(Set<String> tables) {
        if (wanted.namespace().isEmpty()) {
            return tables.stream().collect(Collectors.toMap(table -> table, table -> table));
        }
        Set<String> datasets = tables.stream().map(Metadata::datasetOf).collect(Collectors.toSet());
        String dataset = QualifiedNames.match(wanted.namespace(), datasets).orElse("");
        return tables.stream()
                .filter(table -> datasetOf(table).equals(dataset))
                .collect(Collectors.toMap(table -> table, table -> wanted.nameOf(ByTable.lastPart(table))));
    }

    private ExportedTable table(String table, Sizes sizes) {
        Optional<Definition> definition =
                resources.find(table).map(Resource::definition).or(() -> statements.find(table));
        return new ExportedTable(sizes, columns.find(table).orElseGet(ColumnRows::new), definition);
    }

    private String whyNone(Set<String> sized) {
        Optional<String> kind = unstored.find(wanted.text());
        if (kind.isPresent()) {
            return wanted.text() + " is " + kind.get() + ", whose queries cannot be priced from its metadata";
        }
        if (sized.isEmpty()) {
            return "no table's size is given; add an export of INFORMATION_SCHEMA.PARTITIONS, or of tables.get";
        }
        return wanted.text() + " does not match exactly one " + (wanted.isPattern() ? "dataset" : "table")
                + "; sizes are given for "
                + sized.stream().limit(MAX_NAMES_SHOWN).collect(Collectors.joining(", "))
                + (sized.size() > MAX_NAMES_SHOWN ? " and " + (sized.size() - MAX_NAMES_SHOWN) + " more" : "");
    }

    private static String datasetOf(String table) {
        return new TablePattern(table).namespace();
    }
}
