package dev.scanmeter.bench.input;

import dev.scanmeter.bench.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes configuration files. */
public final class Configs {
    private Configs() {}

    /** The demo's table, in a warehouse of each engine that the workloads use, with a daily budget for each dashboard. */
    public static Path usual(Rig rig, String prefix) throws IOException {
        return usual(rig, prefix, Rig.demo("blocks.csv"), "");
    }

    /** The same with other blocks, and further top-level settings. */
    public static Path usual(Rig rig, String prefix, Path blocks, String more) throws IOException {
        return write(rig, """
                topics: {prefix: %1$s}
                warehouses:
                  - {name: main, engine: generic, tables: [%2$s]}
                  - {name: bigquery, engine: bigquery, tables: [%2$s]}
                  - {name: trino, engine: trino, rates: [{per_tib: 5}], tables: [%2$s]}
                budgets:
                  - {name: daily, each: dashboard, period: day, limit: 10.00, thresholds: [50, 75, 100]}
                %3$s
                """.formatted(prefix, table("app_events", blocks), more));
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
