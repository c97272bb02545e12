package dev.scanmeter.budget;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * One record in an alert's life.
 *
 * @param withdrawn whether its cause has gone: a correction, a higher limit, or the end of a silence
 * @param receivers those who must be sent this very record; none is ever named twice for one id
 */
public record Alert(Subject subject, Reading reading, Instant raisedAt, boolean withdrawn, List<String> receivers) {
    public Alert {
        receivers = List.copyOf(receivers);
    }

    public String key() {
        return subject.key();
    }

    /** The same on every instance and retry. Passing a budget's new limit is news, so it has a new id. */
    public String id() {
        String limit = subject.kind() == AlertKind.BUDGET ? "/" + reading.unit() + reading.limit() : "";
        return UUID.nameUUIDFromBytes((key() + limit).getBytes(UTF_8)).toString();
    }
}
