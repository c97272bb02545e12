package dev.scanmeter.budget;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What the monitor knows of its own inputs.
 *
 * @param lagRecords records on the runs topic that have not been processed
 * @param lag how long the oldest record that is not yet in the totals has waited
 */
public record Vitals(long lagRecords, Duration lag, List<TableAge> tables) {
    /** When a table's newest snapshot took effect. */
    public record TableAge(String warehouse, String table, Instant effectiveAt) {}

    public Vitals {
        tables = List.copyOf(tables);
    }
}
