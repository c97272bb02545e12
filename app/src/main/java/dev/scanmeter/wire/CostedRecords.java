package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.ledger.CostedRun;

/** The costed topic: a record for each run, and another under the same key when a copy changes it. */
public final class CostedRecords {
    private CostedRecords() {}

    public static Message write(Generation generation, CostedRun run) {
        String key = run.profile().warehouse() + "/" + run.utcDay() + "/" + run.id();
        return new Message(key.getBytes(UTF_8), JsonRecords.write(generation, out -> RunFields.write(out, run)));
    }
}
