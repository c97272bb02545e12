package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.catalog.DeclaredSource;
import dev.scanmeter.catalog.TableState;
import dev.scanmeter.config.WarehouseSettings;
import dev.scanmeter.model.Figures;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The configured tables, as their sources now have them. */
public final class TablesReport {
    public static final String NO_TABLES =
            "No tables are configured: list them under 'tables' in the file given with --config.";
    private static final int WIDEST = 3;
    private static final List<Column> COLUMNS = List.of(
            Column.text("Table", "key"),
            Column.text("Warehouse", "warehouse"),
            Column.text("Level", "level"),
            Column.count("Blocks", "blocks"),
            Column.count("Rows", "rows"),
            Column.bytes("Size", "bytes"),
            Column.text("Partitioned by", "partition_by"),
            Column.text("Clustered by", "cluster_by"),
            new Column("Widest columns", false, TablesReport::widest),
            Column.figure(
                    "Age",
                    row -> row.hasNonNull("age_seconds")
                            ? Figures.duration(row.path("age_seconds").asLong())
                            : ""));

    private TablesReport() {}

    public static JsonNode of(List<WarehouseSettings> warehouses, Instant now) {
        List<ObjectNode> rows = new ArrayList<>();
        for (WarehouseSettings settings : warehouses) {
            for (DeclaredSource source : settings.tables()) {
                rows.addAll(source.tables().parallelStream()
                        .map(states -> row(settings.warehouse().name(), states, source, now))
                        .toList());
            }
        }
        Map<String, Long> uses = rows.stream()
                .collect(Collectors.groupingBy(row -> row.path("key").asText(), Collectors.counting()));
        for (ObjectNode row : rows) {
            String name = row.path("key").asText();
            if (uses.getOrDefault(name, 0L) > 1) {
                row.put("key", name + " (" + row.path("warehouse").asText() + ")");
            }
        }
        return Json.answer(rows);
    }

    public static View view(JsonNode answer) {
        boolean anyEstimated = answer.path("rows")
                .valueStream()
                .anyMatch(row -> row.path("bytes_estimated").asBoolean());
        return new View(
                COLUMNS,
                List.of(),
                NO_TABLES,
                anyEstimated
                        ? List.of(
                                "~ marks a column's share that is estimated from its type, since the source does not give it.")
                        : List.of());
    }

    private static ObjectNode row(String warehouse, List<TableState> states, DeclaredSource source, Instant now) {
        TableState newest = states.get(states.size() - 1);
        Snapshot table = newest.snapshot().get();
        Optional<Instant> changed = newest.since().or(source.source()::changedAt);
        ObjectNode row = Json.row(newest.table())
                .put("warehouse", warehouse)
                .put("level", table.traits().level().name().toLowerCase(Locale.ROOT))
                .put("blocks", table.blockCount())
                .put("rows", table.rows())
                .put("bytes", table.bytes())
                .put("bytes_estimated", table.traits().bytesEstimated())
                .put("partition_by", table.layout().partitionBy())
                .put("cluster_by", String.join(", ", table.layout().clusterBy()))
                .put("snapshots", states.size())
                .put("changed_at", changed.map(Instant::toString).orElse(null))
                .put(
                        "age_seconds",
                        changed.map(time ->
                                        Math.max(0, Duration.between(time, now).toSeconds()))
                                .orElse(null));
        Selection all = table.index().all();
        ArrayNode widest = row.putArray("widest_columns");
        table.columns().stream()
                .sorted(Comparator.comparingLong(column -> -table.bytes(column, all)))
                .limit(WIDEST)
                .forEach(column -> widest.addObject().put("name", column).put("bytes", table.bytes(column, all)));
        return row;
    }

    private static String widest(JsonNode row) {
        BigDecimal size = row.path("bytes").decimalValue();
        String about = row.path("bytes_estimated").asBoolean() ? " ~" : " ";
        return row.path("widest_columns")
                .valueStream()
                .filter(column -> column.path("bytes").asLong() > 0)
                .map(column -> column.path("name").asText()
                        + about
                        + Figures.share(column.path("bytes").decimalValue(), size))
                .collect(Collectors.joining(", "));
    }
}
