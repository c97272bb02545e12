package dev.scanmeter.pipeline;

import dev.scanmeter.ledger.RunCounter;
import dev.scanmeter.ledger.Sampler;
import dev.scanmeter.ledger.Sampling;
import dev.scanmeter.ledger.Settler;
import dev.scanmeter.logs.LogRecord;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.BiConsumer;

/** Runs the monitor's own stages one after another, on records from files. */
public final class OfflineLoop {
    private static final int RUNS_A_BATCH = 200_000;

    private final CostStage costing;
    private final Catalogs catalogs;
    private final RunCounter counter;
    private final Settler settler;
    private final LedgerStage ledger;
    private final BiConsumer<String, String> rejects;
    private final Instant now = Instant.now();
    private final Sampler sampler;
    private final Sampling sampling;
    private int undrained;

    /** @param rejects is given the place and the reason of each record that cannot be read */
    public OfflineLoop(
            CostStage costing,
            Catalogs catalogs,
            RunCounter counter,
            Settler settler,
            LedgerStage ledger,
            BiConsumer<String, String> rejects,
            boolean keepsSamples) {
        this.costing = costing;
        this.catalogs = catalogs;
        this.counter = counter;
        this.settler = settler;
        this.ledger = ledger;
        this.rejects = rejects;
        sampler = new Sampler(counter::add);
        sampling = keepsSamples ? sampler : Sampling.NONE;
    }

    public void accept(LogRecord record) {
        CostStage.Result result = costing.process(record.json(), catalogs, sampling);
        sampler.drainIfFull();
        result.runs().forEach(counter::add);
        if (!result.others().isZero()) {
            counter.add(LocalDate.ofInstant(now, costing.zone()), result.others());
        }
        if (!result.rejection().isEmpty()) {
            rejects.accept(record.place(), result.rejection());
        }
        undrained += result.runs().size();
        if (undrained >= RUNS_A_BATCH) {
            drain();
        }
    }

    /** Ends the batch: all that was accepted is now in the totals. */
    public void drain() {
        sampler.drain();
        ledger.post(counter.drain(), now);
        ledger.post(settler.drain(), now);
        undrained = 0;
    }
}
