package dev.scanmeter.ledger;

import java.time.LocalDate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lasting storage for the counted runs: a log for each UTC day. */
public interface RunArchive {
    void append(LocalDate utcDay, Stream<CountedRun> runs);

    /** Gives a day's runs in the order appended. A later entry for a run replaces an earlier one. */
    void read(LocalDate utcDay, Consumer<CountedRun> out);
}
