package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.ledger.CostedRun;

/** The costed topic: a record for each run, and another under the same key when a copy changes it. */
public final class CostedRecords {
    private CostedRecords() {}

    public static Message write(Generation generation, CostedRun run) {

        return new Message(
                keyOf(run).getBytes(UTF_8),
                RunFields.append(JsonRecords.open(generation), run).add('}').toBytes());
    }

    public static Stamped<CostedRun> read(byte[] value) {
        JsonNode fields = JsonRecords.read("costed run", value);
        return JsonRecords.stamped(fields, RunFields.run(fields));
    }

    public static String keyOf(CostedRun run) {
        return run.profile().warehouse() + "/" + run.utcDay() + "/" + run.id();
    }
}
