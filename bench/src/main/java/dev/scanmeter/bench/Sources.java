package dev.scanmeter.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.input.Source;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Table;
import java.nio.file.Path;
import java.util.Locale;

/** Times {@code tables} on each source of metadata, start-up included. */
final class Sources {
    private static final int SMALL = 100;
    private static final int LARGE = 100_000;
    private static final int TABLES = 400;

    private Sources() {}

    static void measure(Rig rig) throws Exception {
        int large = rig.scaled(LARGE);
        int tables = rig.scaled(TABLES);
        Table table = new Table(
                "Seconds that tables takes",
                String.format(
                        Locale.ROOT,
                        "Source | %1$,d blocks | %2$,d blocks | %3$,d tables of %1$,d",
                        SMALL,
                        large,
                        tables),
                "%s | %.2f | %.2f | %.2f");
        for (Source source : Source.values()) {
            table.row(
                    source.title(),
                    seconds(rig, source, 1, SMALL),
                    seconds(rig, source, 1, large),
                    seconds(rig, source, tables, SMALL));
        }
    }

    private static double seconds(Rig rig, Source source, int tables, int blocks) throws Exception {
        Path config = Configs.ofTables(rig, source.write(rig.newDirectory(), tables, blocks));
        return Figure.of(rig.rounds(), () -> {
                    Rig.Outcome listing = rig.time("tables", "--format=json", "--config", config);
                    String json = listing.output().substring(listing.output().indexOf('{'));
                    JsonNode rows = new JsonMapper().readTree(json).path("rows");
                    if (rows.size() != tables
                            || rows.valueStream()
                                    .anyMatch(row -> row.path("blocks").asInt() != blocks)) {
                        throw new IllegalStateException(source.title() + ": not every block was counted.\n" + json);
                    }
                    return listing.seconds();
                })
                .median();
    }
}
