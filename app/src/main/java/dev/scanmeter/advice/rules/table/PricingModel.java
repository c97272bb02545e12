package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Site;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.WorkloadRule;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Rate;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Compares paying BigQuery by the byte with paying for slots, for the work that the other fixes leave. */
final class PricingModel implements WorkloadRule {
    private static final long TIB = 1L << 40;
    private static final BigDecimal ENTERPRISE_SLOT_HOUR = new BigDecimal("0.06");
    private static final double MILLIS_AN_HOUR = 3_600_000;
    private static final double LEAST_GAIN = 0.2;
    private static final double LEAST_DOLLARS_A_MONTH = 100;
    private static final int LEAST_DAYS = 7;

    /** What is left of some queries' work, by the month. */
    private record Work(List<Case> queries, double dollars, double tib, double slotHours, List<Plans.Held> held) {}

    @Override
    public String id() {
        return "pricing-model";
    }

    @Override
    public List<Broad> review(Workload workload, Workload.Whole whole, List<Case> queries) {
        List<Broad> found = new ArrayList<>();
        LocalDate today = workload.days().last();
        for (Site site : whole.sites()) {
            Warehouse warehouse = site.warehouse();
            Rate rate = warehouse.rateOn(today);
            Plans plans = new Plans(
                    warehouse.priceOf(TIB, today).dollars().doubleValue(),
                    (double) Objects.requireNonNullElse(rate.freePerMonth(), 0L) / TIB,
                    Objects.requireNonNullElse(rate.perSlotHour(), ENTERPRISE_SLOT_HOUR)
                            .doubleValue());
            if (warehouse.engine() == Engine.BIGQUERY
                    && plans.perTib() > 0
                    && workload.days().count() >= LEAST_DAYS) {
                Queried.ranOn(site, queries).stream()
                        .filter(PricingModel::hasBothFigures)
                        .collect(Collectors.partitioningBy(PricingModel::paidByTheByte))
                        .forEach((onDemand, own) -> compare(site, plans, workOf(own, workload.months()), onDemand)
                                .ifPresent(found::add));
            }
        }
        return found;
    }

    private static boolean hasBothFigures(Case query) {
        Usage total = query.query().total();
        return query.remaining().nanos() > 0 && total.workMillis() > 0 && total.bytesBilled() > 0;
    }

    /** The totals do not say which runs were in a reservation, but those did not cost what their bytes would. */
    private static boolean paidByTheByte(Case query) {
        double byBytes = query.query().byDay().entrySet().stream()
                .mapToDouble(day -> query.site()
                        .warehouse()
                        .priceOf(day.getValue().bytesBilled(), day.getKey())
                        .nanos())
                .sum();
        return Math.abs(query.query().total().cost().nanos() - byBytes) <= byBytes / 100;
    }

    /** A fix is taken to cut a query's slot time as much as its cost. */
    private static Work workOf(List<Case> queries, double months) {
        Map<LocalDate, Long> runs = new TreeMap<>();
        Map<LocalDate, Double> slotHours = new TreeMap<>();
        double tib = 0;
        for (Case query : queries) {
            Usage total = query.query().total();
            double left = (double) query.remaining().nanos() / total.cost().nanos();
            tib += left * total.bytesBilled() / TIB;
            query.query().byDay().forEach((day, usage) -> {
                runs.merge(day, usage.runs(), Long::sum);
                slotHours.merge(day, left * usage.workMillis() / MILLIS_AN_HOUR, Double::sum);
            });
        }
        return new Work(
                queries,
                queries.stream()
                                .mapToDouble(
                                        query -> query.remaining().dollars().doubleValue())
                                .sum()
                        / months,
                tib / months,
                slotHours.values().stream().mapToDouble(Double::doubleValue).sum() / months,
                runs.entrySet().stream()
                        .flatMap(day ->
                                Plans.heldOnADay(day.getValue(), slotHours.getOrDefault(day.getKey(), 0.0)).stream())
                        .map(held -> new Plans.Held(held.slots(), held.hours() / months))
                        .toList());
    }

    private static Optional<Broad> compare(Site site, Plans plans, Work work, boolean onDemand) {
        double byBytes = plans.onDemand(work.tib());
        double bySlots = onDemand ? plans.capacity(work.held()) : work.dollars();
        double now = onDemand ? byBytes : bySlots;
        if (now < LEAST_DOLLARS_A_MONTH) {
            return Optional.empty();
        }
        double saving = now - (onDemand ? bySlots : byBytes);
        String evidence = evidence(plans, work, bySlots, onDemand);
        String present = onDemand ? "on-demand pricing" : "capacity pricing";
        String other = onDemand ? "capacity pricing" : "on-demand pricing";
        if (saving < LEAST_GAIN * now) {
            Proposal note = Proposal.of(
                    Proposal.Change.NOTE,
                    "A move to " + other + " would not clearly pay.",
                    evidence,
                    "Keep " + present + ".",
                    1);
            return Optional.of(Broad.unpriced(site, note.estimated()));
        }
        Proposal move = Proposal.of(
                Proposal.Change.PRICING,
                "These queries would cost less under " + other + ".",
                evidence,
                "Try " + other + " on one project, after the other fixes and before any commitment.",
                1);
        List<Effect> effects = work.queries().stream()
                .map(query -> new Effect(query, 1 - saving / work.dollars()))
                .toList();
        return Optional.of(new Broad(site, move.estimated(), effects, Money.ZERO));
    }

    private static String evidence(Plans plans, Work work, double bySlots, boolean onDemand) {
        return String.format(
                Locale.ROOT,
                "After the other fixes, the queries that give their slot time take %,.1f TiB and %,.0f slot-hours a month."
                        + " On demand that is $%,.2f, and in slots $%,.2f%s. The two break even at %,.1f TiB a month.",
                work.tib(),
                work.slotHours(),
                plans.onDemand(work.tib()),
                bySlots,
                onDemand
                        ? " at $" + plans.perSlotHour()
                                + " an hour, if half as many again are held as used, and 50 for a minute at least for each run"
                        : "",
                plans.breakEven(bySlots));
    }
}
