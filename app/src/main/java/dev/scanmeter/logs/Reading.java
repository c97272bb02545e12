package dev.scanmeter.logs;

import dev.scanmeter.model.Run;

/** What one entry of a log turned out to be. A reason never quotes SQL. */
public sealed interface Reading {
    /** A finished query. */
    record Accepted(Run run) implements Reading {}

    /** Readable, but no finished query that is billed. */
    record Ignored(String reason) implements Reading {}

    /** Not readable. */
    record Rejected(String reason) implements Reading {}
}
