package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.model.InputException;
import dev.scanmeter.report.Column;
import dev.scanmeter.report.Json;
import dev.scanmeter.report.TablesReport;
import dev.scanmeter.report.View;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.TablePublisher;
import dev.scanmeter.stream.Topics;
import dev.scanmeter.wire.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "publish",
        description =
                "Sends the tables that have changed to the blocks topic. Every run produced afterwards sees them.")
final class PublishCommand implements Callable<Integer> {
    private static final View VIEW = View.of(
            List.of(
                    Column.text("Table", "key"),
                    Column.text("Warehouse", "warehouse"),
                    Column.count("New snapshots", "snapshots"),
                    Column.text("Status", "status")),
            TablesReport.NO_TABLES);

    @Mixin
    private KafkaOption kafka;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Configuration configuration = config.load();
        try (Cluster cluster = kafka.connect(configuration)) {
            new Topics(cluster, configuration.retentionDays()).prepare(Topic.BLOCKS);
            List<TablePublisher.Outcome> outcomes = new TablePublisher(cluster, configuration).publish();
            List<ObjectNode> rows = new ArrayList<>();
            outcomes.forEach(outcome -> outcome.sent()
                    .forEach((table, count) -> rows.add(Json.row(table)
                            .put("warehouse", outcome.warehouse())
                            .put("snapshots", count)
                            .put("status", count > 0 ? "published" : "unchanged"))));
            Optional<InputException> failure = outcomes.stream()
                    .flatMap(outcome -> outcome.failure().stream())
                    .findFirst();
            if (!rows.isEmpty() || failure.isEmpty()) {
                output.print(Json.answer(rows), VIEW);
            }
            if (failure.isPresent()) {
                throw failure.get();
            }
        }
        return Scanmeter.DONE;
    }
}
