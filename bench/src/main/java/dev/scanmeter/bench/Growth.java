package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Blocks;
import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.input.Event;
import dev.scanmeter.bench.input.Log;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Times {@code report --from} on an input, and on one with ten times as much of one thing. Start-up is left out. */
final class Growth {
    private static final int RUNS_EACH = 10;

    private record Input(Path config, Path log) {}

    private interface Maker {
        Input of(int count) throws IOException;
    }

    private final Rig rig;

    private Growth(Rig rig) {
        this.rig = rig;
    }

    static void measure(Rig rig) throws Exception {
        Growth growth = new Growth(rig);
        double startUp = growth.seconds(growth.runs(1));
        Table table = new Table(
                "Ten times the input, in seconds after a start-up of %.1f".formatted(startUp),
                "What grows | Base | Its time | Ten times as many | Ratio",
                "%s | %,d | %.1f | %.1f | %.1f");
        growth.row(table, startUp, "Runs", 400_000, growth::runs);
        growth.row(table, startUp, "Dashboards, with ten runs each", 6_000, growth::dashboards);
        growth.row(table, startUp, "Tables, with ten runs each", 2_500, growth::tables);
        growth.row(table, startUp, "Patterns, with ten runs each", 5_000, growth::patterns);
        growth.row(table, startUp, "Blocks", 1_200_000, growth::blocks);
    }

    private void row(Table table, double startUp, String title, int base, Maker maker) throws Exception {
        int count = rig.scaled(base);
        double small = seconds(maker.of(count)) - startUp;
        double large = seconds(maker.of(10 * count)) - startUp;
        table.row(title, count, small, large, large / small);
    }

    private double seconds(Input input) throws Exception {
        Figure seconds = Figure.of(
                rig.rounds(),
                () -> rig.time("report", "--config", input.config(), "--from", input.log())
                        .seconds());
        Files.delete(input.log());
        return seconds.median();
    }

    private Input runs(int count) throws IOException {
        return new Input(Configs.usual(rig, "bench"), write(new Log(event -> event.asRun(event.sql()), count)));
    }

    private Input dashboards(int count) throws IOException {
        Log log = new Log(event -> event.asRun(event.sql()), Log.OCTOBER, RUNS_EACH * count, 10 * count);
        return new Input(Configs.usual(rig, "bench"), write(log));
    }

    private Input tables(int count) throws IOException {
        // A short path keeps the configuration within its limit.
        Path blocks = Path.of("b.csv");
        Path config = Configs.ofTables(
                rig,
                IntStream.range(0, count)
                        .mapToObj(number -> Configs.table("shop.events_" + number, blocks))
                        .toList());
        Blocks.write(config.resolveSibling(blocks), 30, 90);
        return new Input(config, each(count, event -> event.sql().replace("app_events", "events_" + event.tile())));
    }

    private Input patterns(int count) throws IOException {
        return new Input(
                Configs.usual(rig, "bench"),
                each(count, event -> event.sql().replace("revenue", "sum_" + event.tile())));
    }

    private Input blocks(int count) throws IOException {
        Path blocks = Blocks.write(rig.newDirectory().resolve("blocks.csv"), 3650, count);
        return new Input(Configs.ofTables(rig, List.of(Configs.table("app_events", blocks))), each(100, Event::sql));
    }

    /** Runs of so many tiles. */
    private Path each(int tiles, Function<Event, String> sql) throws IOException {
        return write(new Log(event -> event.asRun(sql.apply(event)), Log.OCTOBER, RUNS_EACH * tiles, tiles));
    }

    private Path write(Log log) throws IOException {
        return log.writeTo(rig.newDirectory().resolve("runs.jsonl"), "");
    }
}
