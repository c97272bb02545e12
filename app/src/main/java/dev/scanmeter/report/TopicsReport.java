package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Shows an answer whose rows are topics and ACLs. */
public final class TopicsReport {
    private static final View TOPICS = View.of(
            List.of(
                    Column.text("Topic", "key"),
                    Column.count("Partitions", "partitions"),
                    Column.count("Copies", "replication_factor"),
                    list("Settings", "config")),
            "");
    private static final View ACLS = new View(
            List.of(
                    Column.text("Resource", "resource"),
                    Column.text("Name", "key"),
                    Column.text("Pattern", "pattern"),
                    list("Operations", "operations")),
            List.of(),
            "",
            List.of("With --commands --principal NAME, these are printed as a script for Kafka's administrator."));

    private TopicsReport() {}

    public static List<Part> parts(JsonNode answer) {
        return List.of(new Part.Table(rows(answer, "topic"), TOPICS), new Part.Table(rows(answer, "acl"), ACLS));
    }

    private static JsonNode rows(JsonNode answer, String kind) {
        return Json.MAPPER
                .createArrayNode()
                .addAll(answer.path("rows")
                        .valueStream()
                        .filter(row -> row.path("kind").asText().equals(kind))
                        .toList());
    }

    private static Column list(String title, String field) {
        return new Column(title, false, row -> Json.joined(row.path(field), " "));
    }
}
