package dev.scanmeter.pipeline;

import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.WarehouseSettings;
import dev.scanmeter.cost.ClusterTime;
import dev.scanmeter.cost.Coster;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Sampling;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.ledger.Tie;
import dev.scanmeter.logs.Attributor;
import dev.scanmeter.logs.Reading;
import dev.scanmeter.logs.RunReader;
import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.PlanFigures;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Run;
import dev.scanmeter.model.Usage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a record, attributes its runs and costs them. Thread-safe. */
public final class CostStage {
    private static final Costing NO_SUCH_WAREHOUSE = new Costing(
            QueryShape.NONE, Evidence.NONE, "its warehouse is not configured", new Usage(1, 0, 0, Money.ZERO, 0, 0));

    /**
     * What one record held.
     *
     * @param others what in it was no run
     * @param rejection why the first part that could not be read could not; empty if all could
     */
    public record Result(List<CostedRun> runs, Tally others, String rejection) {}

    private final ZoneId zone;
    private final Masking masking;
    private final RunReader reader;
    private final Attributor attributor;
    private final Map<String, Pricing> warehouses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** For vendors' own records: the engine's first warehouse, or else one at its list prices. */
    private final Map<String, Pricing> byEngine = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param labelKeys the labels that stay with a run, as dimensions */
    public CostStage(Configuration configuration, Set<String> labelKeys) {
        zone = configuration.zone();
        masking = new Masking(configuration);
        reader = new RunReader(zone, configuration.logFormats());
        attributor = new Attributor(labelKeys, configuration.attribution());
        for (WarehouseSettings settings : configuration.warehouses()) {
            Warehouse warehouse = settings.warehouse();
            Pricing pricing = new Pricing(warehouse.name(), new Coster(warehouse, zone));
            warehouses.put(warehouse.name(), pricing);
            warehouses.putIfAbsent("", pricing);
            byEngine.putIfAbsent(warehouse.engine().label(), pricing);
        }
        for (Engine engine : Engine.values()) {
            byEngine.computeIfAbsent(
                    engine.label(),
                    label -> new Pricing(label, new Coster(new Warehouse(label, engine, List.of()), zone)));
        }
    }

    public Masking masking() {
        return masking;
    }

    public ZoneId zone() {
        return zone;
    }

    /** For a record that is sent now. */
    public Result process(byte[] record, Catalogs catalogs, Sampling sampling) {
        return process(record, System.currentTimeMillis(), catalogs, sampling);
    }

    /**
     * Never throws for anything in the record: one record must not be able to stop the stream.
     *
     * @param sentAt when the record was sent, in epoch milliseconds
     */
    public Result process(byte[] record, long sentAt, Catalogs catalogs, Sampling sampling) {
        try {
            return read(record, sentAt, catalogs, sampling);
        } catch (RuntimeException | StackOverflowError fault) {
            // The message may quote SQL, so only the kind and the place go into the reason.
            StackTraceElement[] trace = fault.getStackTrace();
            String place = trace.length == 0 ? "" : " at " + trace[0];
            return new Result(
                    List.of(),
                    Tally.REJECTED,
                    "Scanmeter failed on it: " + fault.getClass().getName() + place);
        }
    }

    private Result read(byte[] record, long sentAt, Catalogs catalogs, Sampling sampling) {
        List<Reading> readings = new ArrayList<>(1);
        reader.read(record, sentAt, readings::add);
        List<CostedRun> runs = new ArrayList<>(readings.size());
        Tally others = Tally.ZERO;
        String rejection = "";
        for (Reading reading : readings) {
            if (reading instanceof Reading.Accepted accepted) {
                String excess = cost(accepted.run(), catalogs, sampling, runs);
                if (!excess.isEmpty()) {
                    others = others.plus(Tally.REJECTED);
                    rejection = rejection.isEmpty() ? excess : rejection;
                } else if (!accepted.run().outcome().isRun()) {
                    others = others.plus(Tally.IGNORED);
                }
            } else if (reading instanceof Reading.Rejected rejected) {
                others = others.plus(Tally.REJECTED);
                rejection = rejection.isEmpty() ? rejected.reason() : rejection;
            } else {
                others = others.plus(Tally.IGNORED);
            }
        }
        return new Result(runs, others, rejection);
    }

    /** Adds the run with its cost, or returns why it is too large to count. */
    private String cost(Run run, Catalogs catalogs, Sampling sampling, List<CostedRun> runs) {
        String engine = run.platform().engine();
        Pricing pricing =
                run.warehouse().isEmpty() && !engine.isEmpty() ? byEngine.get(engine) : warehouses.get(run.warehouse());
        String warehouse = pricing == null ? run.warehouse() : pricing.warehouse();
        Costing costing = pricing == null ? NO_SUCH_WAREHOUSE : pricing.coster().cost(run, catalogs.of(warehouse));
        String excess = Excess.of(costing.usage());
        if (!excess.isEmpty()) {
            return excess;
        }
        Profile profile = new Profile(
                        warehouse,
                        attributor.attribute(run, costing.shape()),
                        costing.shape().bounded(),
                        costing.evidence(),
                        costing.reason())
                .shared();
        LocalDate day = LocalDate.ofInstant(run.finishedAt(), zone);
        CostedRun costed = new CostedRun(
                run.id(), run.finishedAt().toEpochMilli(), day, profile, costing.usage(), tieOf(run, pricing, costing));
        sampling.offer(
                run,
                costed,
                pricing == null ? PlanFigures.NONE : pricing.coster().planOf(run));
        runs.add(costed);
        return "";
    }

    private static Tie tieOf(Run run, @Nullable Pricing pricing, Costing costing) {
        if (run.outcome() == Run.Outcome.SCRIPT) {
            return Tie.script(run.id());
        }
        if (run.outcome() == Run.Outcome.METERED) {
            return Tie.meter(run.platform().compute());
        }
        Instant start = run.startedAt();
        Optional<Money> anHour = pricing == null || start == null
                ? Optional.empty()
                : pricing.coster().clusterTime(run).anHour();
        if (start != null && anHour.isPresent()) {
            return new Tie(
                    Tie.Kind.CLUSTER,
                    run.platform().compute(),
                    start.toEpochMilli(),
                    run.finishedAt().toEpochMilli(),
                    anHour.get().nanos());
        }
        if (costing.evidence() == Evidence.CREDITS
                && run.reported().credits() != null
                && !run.platform().compute().isEmpty()) {
            // It takes no time from other runs, but its credits are part of its hours' bills.
            long end = run.finishedAt().toEpochMilli();
            long from = start == null ? end : Math.max(start.toEpochMilli(), end - ClusterTime.LONGEST.toMillis());
            return new Tie(Tie.Kind.CLUSTER, run.platform().compute(), from, end, 0);
        }
        return run.origin().parentId().isEmpty()
                ? Tie.NONE
                : Tie.statementOf(run.origin().parentId());
    }

    private record Pricing(String warehouse, Coster coster) {}
}
