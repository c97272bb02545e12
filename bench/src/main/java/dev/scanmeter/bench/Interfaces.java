package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Blocks;
import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.input.Log;
import dev.scanmeter.bench.rig.Broker;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Monitor;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Times the commands, start-up included, and the endpoints, on a small estate and on a large one. */
final class Interfaces {
    private static final String MONTH = "--month=" + Log.OCTOBER;
    private static final String SQL = "SELECT * FROM app_events WHERE DATE(event_time) = '2026-10-30' AND store_id = 7";

    private static final List<String> ASKED = List.of(
            "/",
            "/health",
            "/api/report?by=dashboard",
            "/api/report?by=pattern&since=2026-10-03&until=2026-10-30",
            "/api/report?by=run&top=100",
            "/api/alerts?month=" + Log.OCTOBER,
            "/api/advice?month=" + Log.OCTOBER,
            "/api/queries?month=" + Log.OCTOBER + "&where=dashboard%3DDashboard+1");

    private record Estate(int runs, int tiles, int days, int blocks) {
        @Override
        public String toString() {
            return "%,d runs in %,d patterns on %,d blocks".formatted(runs, tiles, blocks);
        }
    }

    private final Rig rig;
    private final Broker broker;
    private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

    private Interfaces(Rig rig, Broker broker) {
        this.rig = rig;
        this.broker = broker;
    }

    static void measure(Rig rig, Broker broker) throws Exception {
        Interfaces interfaces = new Interfaces(rig, broker);
        Estate small = new Estate(1000, 20, 92, 736);
        Estate large = new Estate(rig.scaled(500_000), rig.scaled(5_000), 1000, rig.scaled(300_000));
        interfaces.time(small);
        interfaces.time(large);
        Table table = new Table(
                "Commands and endpoints, in seconds: " + small + ", and " + large,
                "Interface | Small | Large",
                "`%s` | %.3f | %.3f");
        interfaces.seconds.forEach((name, both) -> table.row(name, both.get(0), both.get(1)));
    }

    private void time(Estate estate) throws Exception {
        Path directory = rig.newDirectory();
        Path blocks = Blocks.write(directory.resolve("blocks.csv"), estate.days(), estate.blocks());
        Path log = new Log(
                        event -> event.asRun(event.sql().replace("revenue", "sum_" + event.tile())),
                        Log.OCTOBER,
                        estate.runs(),
                        estate.tiles())
                .writeTo(directory.resolve("runs.jsonl"), "");
        Path query = Files.writeString(directory.resolve("tile.sql"), SQL);
        Path config = Configs.plain(rig, broker.clear(), blocks);
        String settings = "--config=" + config;
        String kafka = "--bootstrap-server=" + broker.address();

        command("--help");
        command("tables", settings);
        command("explain", settings, query);
        command("check", settings, "--every=1d", query);
        for (String question : List.of("report", "alerts", "advise")) {
            command(question + " --from", log, settings, MONTH);
        }
        long start = System.nanoTime();
        try (Monitor monitor = Monitor.start(rig, broker, config)) {
            note("serve, until it is healthy", Figure.secondsSince(start));
            note(
                    "replay --wait",
                    rig.time("replay", "--wait", settings, kafka, log).seconds());
            for (String question : List.of("report", "alerts", "advise")) {
                command(question, "--url=" + monitor.url(), MONTH);
            }
            for (String path :
                    Stream.concat(Commotion.POLLED.stream(), ASKED.stream()).toList()) {
                note(path, Figure.of(rig.rounds(), () -> monitor.time(path)).median());
            }
            command("tables publish", settings, kafka);
            command("topics", settings, kafka);
            command("rejects", settings, kafka);
            note("rebuild", rig.time("rebuild", settings, kafka).seconds());
        }
    }

    private void command(String words, Object... more) throws Exception {
        Object[] arguments =
                Stream.concat(Stream.of(words.split(" ", 0)), Stream.of(more)).toArray();
        note(words, Figure.of(rig.rounds(), () -> rig.time(arguments).seconds()).median());
    }

    private void note(String name, double time) {
        seconds.computeIfAbsent(name, unused -> new ArrayList<>()).add(time);
    }
}
