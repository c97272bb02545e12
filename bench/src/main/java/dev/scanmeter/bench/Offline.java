package dev.scanmeter.bench;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.input.Event;
import dev.scanmeter.bench.input.Form;
import dev.scanmeter.bench.input.Log;
import dev.scanmeter.bench.input.Workload;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** Times {@code report --from} on logs, start-up included, in a small heap. */
final class Offline {
    private static final String HEAP = "512m";
    private static final int RECORDS = 200_000;

    private final Rig rig;
    private final Path config;
    private final Table table;

    private Offline(Rig rig, String title) throws Exception {
        this.rig = rig;
        config = Configs.usual(rig, "bench");
        table = new Table(
                title + ", in a heap of " + HEAP,
                "Log | Records | MB | Seconds | Records a second",
                "%s | %,d | %,.0f | %.1f | %,.0f");
    }

    /** The log that the peers are raced on. */
    static void measure(Rig rig) throws Exception {
        Workload workload = Workload.REPEATED;
        new Offline(rig, "report --from").row(workload.title(), workload.log(rig.scaled(workload.records())), "");
    }

    static void measureFormats(Rig rig) throws Exception {
        Offline offline = new Offline(rig, "report --from on each format");
        int records = rig.scaled(RECORDS);
        offline.row("Runs as JSON", Workload.REPEATED.log(records), "");
        offline.row("Runs as CSV", new Log(Offline::csv, records), "run_id,finished_at,dashboard,tile,sql");
        offline.row(Workload.BIGQUERY.title(), Workload.BIGQUERY.log(records), "");
        offline.row(Workload.TRINO.title(), Workload.TRINO.log(records / 4), "");
        offline.row("BigQuery's JOBS view", new Form("bigquery-job.json"), records);
        offline.row("Athena", new Form("athena-execution.json"), records);
        offline.row("Snowflake, billed by time", new Form("snowflake-query.json"), records);
        offline.row("Databricks, billed by time", new Form("databricks-statement.json"), records);
    }

    private static String csv(Event event) {
        return event.id() + "," + event.finishedAt() + "," + event.dashboard() + "," + event.tileName() + ",\""
                + event.sql() + "\"";
    }

    private void row(String title, Function<Event, String> spelling, int records) throws Exception {
        row(title, new Log(spelling, records), "");
    }

    private void row(String title, Log log, String header) throws Exception {
        Path file = log.writeTo(rig.newDirectory().resolve("log"), header);
        Figure seconds = Figure.of(rig.rounds(), () -> {
            Rig.Outcome report = rig.timeInHeap(HEAP, "report", "--format=json", "--config", config, "--from", file);
            String json = report.output().substring(report.output().indexOf('{'));
            if (new JsonMapper().readTree(json).at("/total/runs").asInt() != log.runs()
                    || !json.matches("(?s).*\"unpriced\" ?: ?0.*")) {
                throw new IllegalStateException(title + ": not every run was counted and priced.\n" + json);
            }
            return report.seconds();
        });
        table.row(title, log.records(), Files.size(file) / 1e6, seconds.median(), log.records() / seconds.median());
        Files.delete(file);
    }
}
