package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.budget.Alert;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Money;
import java.time.Instant;
import java.time.LocalDate;

/** The alerts topic: a record when an alert is raised, and another under the same key if it is withdrawn. */
public final class AlertRecords {
    private AlertRecords() {}

    public static Message write(Generation generation, Alert alert) {
        return new Message(alert.key().getBytes(UTF_8), JsonRecords.write(generation, out -> {
            out.writeStringField("key", alert.key());
            out.writeStringField("budget", alert.budget());
            out.writeStringField("scope", alert.scope());
            out.writeStringField("period", alert.period());
            out.writeNumberField("threshold", alert.threshold());
            out.writeStringField("since", alert.days().first().toString());
            out.writeStringField("until", alert.days().last().toString());
            out.writeArrayFieldStart("where");
            for (Condition condition : alert.runs()) {
                out.writeString(condition.text());
            }
            out.writeEndArray();
            out.writeNumberField("spend", alert.spend().dollars());
            out.writeNumberField("limit", alert.limit().dollars());
            out.writeStringField("raised_at", alert.raisedAt().toString());
            out.writeBooleanField("withdrawn", alert.withdrawn());
        }));
    }

    public static Stamped<Alert> read(byte[] value) {
        JsonNode fields = JsonRecords.read("alert record", value);
        return JsonRecords.stamped(
                fields,
                new Alert(
                        fields.required("budget").asText(),
                        fields.required("scope").asText(),
                        fields.required("period").asText(),
                        fields.required("threshold").asInt(),
                        new Days(
                                LocalDate.parse(fields.required("since").asText()),
                                LocalDate.parse(fields.required("until").asText())),
                        fields.required("where")
                                .valueStream()
                                .map(text -> Condition.parse(text.asText()))
                                .toList(),
                        Money.of(fields.required("spend").decimalValue()),
                        Money.of(fields.required("limit").decimalValue()),
                        Instant.parse(fields.required("raised_at").asText()),
                        fields.required("withdrawn").asBoolean()));
    }
}
