package dev.scanmeter;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A tiny synthetic warehouse in which a TiB costs one dollar. A day of `sales` is one TiB of `amount` and three of `note`. */
public record Shop(Path directory) {
    public static final long TIB = 1L << 40;
    private static final String CONFIG = """
            warehouses:
              - name: main
                engine: generic
                rates: [{per_tib: 1.00}]
                tables: [{name: sales, blocks: sales.csv, partition_by: sold_on}]
            """;
    private static final String DAILY = """
            budgets:
              - {name: daily, each: dashboard, period: day, limit: 10.00, thresholds: [50, 100]}
            """;

    public Path config() {
        return config(DAILY, 1);
    }

    /** Writes the configuration with more settings, and the table at a multiple of its size. */
    public Path config(String more, int scale) {
        StringBuilder blocks = new StringBuilder("sold_on,block_id,rows,bytes_sold_on,bytes_amount,bytes_note\n");
        for (int day = 1; day <= 3; day++) {
            blocks.append("2026-10-0%d,1,1000,0,%d,%d\n".formatted(day, scale * TIB, 3 * scale * TIB));
        }
        write("sales.csv", blocks.toString());
        return write("scanmeter.yaml", CONFIG + more);
    }

    public Path write(String name, String... lines) {
        try {
            return Files.writeString(directory.resolve(name), String.join("\n", lines) + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A run that finished at noon of a day. */
    public static String run(String id, String day, String dashboard, String fields) {
        return "{\"run_id\":\"%s\",\"finished_at\":\"%sT12:00:00Z\",\"dashboard\":\"%s\",%s}"
                .formatted(id, day, dashboard, fields);
    }

    public static String costing(long dollars) {
        return "\"bytes_billed\":" + dollars * TIB;
    }

    public static String sql(String sql) {
        return "\"sql\":\"" + sql + "\"";
    }
}
