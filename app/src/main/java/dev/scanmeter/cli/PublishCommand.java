package dev.scanmeter.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.report.Column;
import dev.scanmeter.report.Json;
import dev.scanmeter.report.View;
import dev.scanmeter.stream.Cluster;
import dev.scanmeter.stream.TablePublisher;
import dev.scanmeter.stream.Topics;
import dev.scanmeter.wire.Topic;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "publish",
        description =
                "Sends the tables that have changed to the blocks topic. Every run produced afterwards sees them.")
final class PublishCommand implements Callable<Integer> {
    private static final View VIEW = new View(
            List.of(
                    Column.text("Table", "key"),
                    Column.text("Warehouse", "warehouse"),
                    Column.count("Blocks", "blocks"),
                    Column.text("Status", "status")),
            List.of(),
            TablesCommand.NO_TABLES,
            List.of());

    @ParentCommand
    private TablesCommand tables;

    @Mixin
    private KafkaOption kafka;

    @Mixin
    private ConfigOption config;

    @Mixin
    private Output output;

    @Override
    public Integer call() {
        Configuration configuration = (config.isGiven() ? config : tables.config()).load();
        List<TablePublisher.Draft> drafts = TablePublisher.drafts(configuration);
        try (Cluster cluster = kafka.connect(configuration)) {
            new Topics(cluster, configuration.retentionDays()).prepare(Topic.BLOCKS);
            output.print(
                    Json.answer(new TablePublisher(cluster)
                            .publish(drafts).stream().map(PublishCommand::row).toList()),
                    VIEW);
        }
        return Scanmeter.DONE;
    }

    private static ObjectNode row(TablePublisher.Outcome outcome) {
        return Json.row(outcome.draft().table())
                .put("warehouse", outcome.draft().warehouse())
                .put("blocks", outcome.draft().blocks())
                .put("status", outcome.changed() ? "published" : "unchanged");
    }
}
