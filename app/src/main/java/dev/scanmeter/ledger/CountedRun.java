package dev.scanmeter.ledger;

import dev.scanmeter.model.Usage;

/**
 * What a run contributed to the totals, kept so that a better copy can take it back.
 *
 * @param finishedAt epoch milliseconds
 */
public record CountedRun(RunHash hash, long finishedAt, Cell cell, Usage usage, Tie tie) {
    static CountedRun of(RunHash hash, CostedRun run) {
        return new CountedRun(hash, run.finishedAt(), run.cell(), run.usage(), run.tie());
    }

    CostedRun withId(String id) {
        return new CostedRun(id, finishedAt, cell.day(), cell.profile(), usage, tie);
    }
}
