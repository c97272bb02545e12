package dev.scanmeter.pipeline;

import dev.scanmeter.ledger.RunCounter;
import dev.scanmeter.ledger.Sampler;
import dev.scanmeter.ledger.Sampling;
import dev.scanmeter.ledger.Settler;
import dev.scanmeter.logs.LogRecord;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Runs the monitor's own stages on records from files: costing on several cores, and the rest on the caller's thread. */
public final class OfflineLoop implements AutoCloseable {
    private static final int RUNS_A_BATCH = 200_000;
    private static final int BYTES_A_TASK = 256 * 1024;

    /** The one thread that counts could not keep up with more. */
    private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

    private final CostStage costing;
    private final Catalogs catalogs;
    private final RunCounter counter;
    private final Settler settler;
    private final LedgerStage ledger;
    private final BiConsumer<String, String> rejects;
    private final Instant now = Instant.now();
    private final Sampler sampler;
    private final boolean keepsSamples;
    private final ExecutorService workers = Executors.newFixedThreadPool(THREADS);
    private final Queue<CompletableFuture<List<Runnable>>> costed = new ArrayDeque<>();
    private List<LogRecord> gathered = new ArrayList<>();
    private int gatheredBytes;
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
        this.keepsSamples = keepsSamples;
    }

    public void accept(LogRecord record) {
        gathered.add(record);
        gatheredBytes += record.json().length;
        if (gatheredBytes >= BYTES_A_TASK) {
            submit();
            countUntil(2 * THREADS);
        }
    }

    /** Ends the batch: all that was accepted is now in the totals. */
    public void drain() {
        submit();
        countUntil(0);
        post();
    }

    @Override
    public void close() {
        workers.shutdownNow();
    }

    private void submit() {
        List<LogRecord> records = gathered;
        gathered = new ArrayList<>();
        gatheredBytes = 0;
        costed.add(CompletableFuture.supplyAsync(() -> cost(records), workers));
    }

    /** On a worker. Returns what is left to do, which is not thread-safe. */
    private List<Runnable> cost(List<LogRecord> records) {
        List<Runnable> steps = new ArrayList<>(records.size());
        Sampling later = (run, priced, plan) -> steps.add(() -> sampler.offer(run, priced, plan));
        for (LogRecord record : records) {
            CostStage.Result result = costing.process(record.json(), catalogs, keepsSamples ? later : Sampling.NONE);
            steps.add(() -> count(record, result));
        }
        return steps;
    }

    /** In the order of the records, so that rejections are listed as the files have them. */
    private void countUntil(int tasksLeft) {
        while (costed.size() > tasksLeft) {
            try {
                costed.remove().join().forEach(Runnable::run);
            } catch (CompletionException failure) {
                if (failure.getCause() instanceof Error error) {
                    throw error;
                }
                throw failure;
            }
        }
    }

    private void count(LogRecord record, CostStage.Result result) {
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
            post();
        }
    }

    private void post() {
        sampler.drain();
        ledger.post(counter.drain(), now);
        ledger.post(settler.drain(), now);
        undrained = 0;
    }
}
