package dev.scanmeter.bench.input;

import dev.scanmeter.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes configuration files. */
public final class Configs {
    private Configs() {}

    /** The demo's table, and a warehouse of each engine that the workloads use. Each dashboard has a daily budget. */
    public static Path usual(Rig rig, String prefix) throws IOException {
        return usual(rig, prefix, Rig.demo("blocks.csv"), "");
    }

    /** The same with other blocks, and further top-level settings. */
    public static Path usual(Rig rig, String prefix, Path blocks, String more) throws IOException {
        return write(rig, main(prefix, blocks) + """
                  - {name: bigquery, engine: bigquery, tables: [%1$s]}
                  - {name: trino, engine: trino, rates: [{per_tib: 5}], tables: [%1$s]}
                  - {name: snowflake, engine: snowflake, rates: [{per_credit: 3}]}
                  - {name: databricks, engine: databricks, rates: [{per_credit: 0.7}]}
                """.formatted(table("app_events", Rig.demo("blocks.csv"))) + more);
    }

    /** The first of those warehouses alone. */
    public static Path plain(Rig rig, String prefix, Path blocks) throws IOException {
        return write(rig, main(prefix, blocks));
    }

    private static String main(String prefix, Path blocks) {
        return """
                topics: {prefix: %s}
                budgets:
                  - {name: daily, each: dashboard, period: day, limit: 10.00, thresholds: [50, 75, 100]}
                warehouses:
                  - {name: main, engine: generic, tables: [%s]}
                """.formatted(prefix, table("app_events", blocks));
    }

    /** One warehouse with these tables. */
    public static Path ofTables(Rig rig, Iterable<String> tables) throws IOException {
        return write(rig, "warehouses:\n  - name: main\n    tables:\n      - " + String.join("\n      - ", tables));
    }

    public static String table(String name, Path blocks) {
        return "{name: %s, blocks: '%s', partition_by: event_date, cluster_by: [store_id]}".formatted(name, blocks);
    }

    public static Path write(Rig rig, String yaml) throws IOException {
        return Files.writeString(rig.newDirectory().resolve("scanmeter.yaml"), yaml);
    }
}
