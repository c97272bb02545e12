package dev.scanmeter.serve.notify;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.budget.Subject;
import dev.scanmeter.report.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An alert for Alertmanager's API v2. Its labels are its identity there, so amounts go in the annotations. */
final class AlertmanagerFormat {
    private AlertmanagerFormat() {}

    /** One item of a request's array. An end that has come resolves the alert. */
    static ObjectNode item(Notice notice, Instant end) {
        Subject subject = notice.alert().subject();
        ObjectNode item = Json.MAPPER.createObjectNode();
        item.putObject("labels")
                .put("alertname", "Scanmeter")
                .put("id", notice.alert().id())
                .put("rule", notice.rule())
                .put("kind", subject.kind().label())
                .put("scope", notice.scope())
                .put("period", subject.period())
                .put("threshold", String.valueOf(subject.threshold()))
                .put("severity", notice.severity());
        List<String> description = new ArrayList<>(notice.explanation());
        description.add(notice.link());
        item.putObject("annotations")
                .put("summary", notice.headline())
                .put("description", String.join("\n", description));
        // Another instance's clock may be ahead, and a start after the end is refused.
        Instant start = Collections.min(List.of(notice.alert().raisedAt(), end));
        return item.put("startsAt", start.toString())
                .put("endsAt", end.toString())
                .put("generatorURL", notice.link());
    }
}
