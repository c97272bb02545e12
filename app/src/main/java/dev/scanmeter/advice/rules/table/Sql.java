package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Site;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.model.Grain;
import dev.scanmeter.sql.Quoting;
import dev.scanmeter.table.Layout;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One engine's way of writing statements about a table. Each is empty where the engine has no such statement. */
record Sql(Engine engine) {

    static Sql of(Site site) {
        return new Sql(site.engine());
    }

    String dropTable(String table) {
        return "DROP TABLE " + path(table) + ";";
    }

    String dropColumns(String table, List<String> columns) {
        return columns.stream()
                .map(column -> "ALTER TABLE " + path(table) + " DROP COLUMN " + name(column) + ";")
                .collect(Collectors.joining("\n"));
    }

    String requireFilter(String table) {
        return "ALTER TABLE " + path(table) + " SET OPTIONS (require_partition_filter = TRUE);";
    }

    String expire(String table, long days) {
        return engine == Engine.BIGQUERY
                ? "ALTER TABLE " + path(table) + " SET OPTIONS (partition_expiration_days = " + days + ");"
                : "";
    }

    /** Where the layout cannot be changed in place, it makes a copy and leaves the table as it is. */
    String arrange(String table, Optional<TimeKey> key, Layout present, List<String> clusterBy) {
        List<String> sorted = clusterBy.stream().map(this::name).toList();
        String copy = "CREATE TABLE " + path(table + "_new");
        String rows = "\nAS SELECT * FROM " + path(table) + ";";
        return switch (engine) {
            case GENERIC, BIGQUERY ->
                key.isEmpty() && !present.keysOn("_partitiontime").isEmpty()
                        ? ""
                        : copy
                                + listed(
                                        "\nPARTITION BY ",
                                        key.map(this::googleKey).or(() -> googleKey(present)).stream()
                                                .toList(),
                                        "")
                                + listed("\nCLUSTER BY ", sorted, "")
                                + rows;
            case SNOWFLAKE, DATABRICKS ->
                "ALTER TABLE " + path(table) + listed(" CLUSTER BY (", leading(key, present, sorted), ");");
            case TRINO ->
                "ALTER TABLE " + path(table) + " SET PROPERTIES "
                        + key.map(time -> "partitioning = ARRAY[" + text(icebergKey(time)) + "], ")
                                .orElse("")
                        + "sorted_by = ARRAY[" + sorted.stream().map(Sql::text).collect(Collectors.joining(", "))
                        + "];\nALTER TABLE " + path(table) + " EXECUTE optimize;";
            case ATHENA ->
                key.map(time -> copy + "\nWITH (table_type = 'ICEBERG', is_external = false,"
                                + " location = 's3://BUCKET/PATH/', partitioning = ARRAY[" + text(icebergKey(time))
                                + "])" + rows)
                        .orElse("");
        };
    }

    /** An engine that has only clustering takes the partition column as its first key. */
    private List<String> leading(Optional<TimeKey> key, Layout present, List<String> sorted) {
        Optional<String> first = key.map(time -> engine == Engine.SNOWFLAKE && !time.ofDates()
                        ? "TO_DATE(" + name(time.column()) + ")"
                        : name(time.column()))
                .or(() -> present.partitioning().map(old -> name(old.column())));
        return Stream.concat(first.stream(), sorted.stream()).distinct().toList();
    }

    private String googleKey(TimeKey key) {
        String column = name(key.column());
        if (key.grain() == Grain.DAY) {
            return key.ofDates() ? column : "DATE(" + column + ")";
        }
        return (key.ofDates() ? "DATE" : "TIMESTAMP") + "_TRUNC(" + column + ", " + key.grain() + ")";
    }

    private Optional<String> googleKey(Layout present) {
        return present.partitioning()
                .map(key -> new Layout(
                                Optional.of(
                                        new Layout.Partitioning(name(key.column()), key.transform(), key.ofDates())),
                                List.of())
                        .partitionBy());
    }

    private String icebergKey(TimeKey key) {
        return key.period() + "(" + name(key.column()) + ")";
    }

    private static String listed(String before, List<String> items, String after) {
        return items.isEmpty() ? "" : before + String.join(", ", items) + after;
    }

    private static String text(String content) {
        return "'" + content.replace("'", "''") + "'";
    }

    private String name(String name) {
        return Quoting.ifNeeded(name, engine.dialect());
    }

    private String path(String table) {
        return Stream.of(table.split("\\.", -1)).map(this::name).collect(Collectors.joining("."));
    }
}
