package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Query;
import dev.scanmeter.advice.Site;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.WorkloadRule;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Limits that would let usual work through and stop a runaway. They save nothing until one comes. */
final class Guardrails implements WorkloadRule {
    private static final int LEAST_RUNS = 100;
    private static final int LEAST_DAYS = 7;
    private static final double USUAL = 0.95;
    private static final int HEADROOM = 2;
    private static final long GIB = 1L << 30;
    private static final int MOST_NAMED = 3;

    /** What a tile or a user ran on one day. */
    private record Day(String who, Usage usage, long runs) {
        long meanBytes() {
            return usage.bytesBilled() / runs;
        }
    }

    @Override
    public String id() {
        return "guardrails";
    }

    @Override
    public List<Broad> review(Workload workload, Workload.Whole whole, List<Case> queries) {
        List<Broad> found = new ArrayList<>();
        for (Site site : whole.sites()) {
            List<Query> own = workload.queries().stream()
                    .filter(query -> Queried.ranOn(site, query))
                    .toList();
            List<Day> days = own.stream().flatMap(Guardrails::daysOf).toList();
            if (days.stream().mapToLong(Day::runs).sum() >= LEAST_RUNS
                    && days.stream().anyMatch(day -> day.meanBytes() >= GIB)
                    && own.stream()
                                    .flatMap(query -> query.byDay().keySet().stream())
                                    .distinct()
                                    .count()
                            >= LEAST_DAYS) {
                Stream.concat(Stream.of(maximum(site, days)), quota(site, whole).stream())
                        .forEach(note -> found.add(Broad.unpriced(site, note)));
            }
        }
        return found;
    }

    /** Free runs would pull a mean down, and are taken to be spread evenly over the days. */
    private static Stream<Day> daysOf(Query query) {
        double paid = 1 - (double) query.freeRuns() / Math.max(1, query.total().runs());
        return query.byDay().values().stream()
                .filter(usage -> usage.runs() > 0 && usage.bytesBilled() > 0)
                .map(usage -> new Day(query.owner().key(), usage, Math.max(1, Math.round(usage.runs() * paid))));
    }

    private static Proposal maximum(Site site, List<Day> days) {
        long limit = limitOver(days, Day::meanBytes, Day::runs);
        List<Day> refused = days.stream().filter(day -> day.meanBytes() > limit).toList();
        String evidence = Figures.bytes(limit) + " is at least twice what 95% of "
                + Figures.counted(days.stream().mapToLong(Day::runs).sum(), "run")
                + " were billed. Judged by each query's daily mean, it would have refused "
                + (refused.isEmpty()
                        ? "none."
                        : Figures.counted(refused.stream().mapToLong(Day::runs).sum(), "run") + " that cost "
                                + Figures.dollars(refused.stream()
                                        .map(Day::usage)
                                        .reduce(Usage.ZERO, Usage::plus)
                                        .cost()
                                        .dollars())
                                + ", most of all from " + mostOf(refused) + ".");
        String setting = switch (site.engine()) {
            case BIGQUERY -> "maximum_bytes_billed to " + limit + " in each BI connection and dbt profile";
            case ATHENA -> "the workgroup's BytesScannedCutoffPerQuery to " + limit;
            case TRINO -> "query.max-scan-physical-bytes to " + limit / GIB + "GB";
            case GENERIC, SNOWFLAKE, DATABRICKS -> "a maximum of " + Figures.bytes(limit) + " billed for a query";
        };
        return Proposal.of(
                Proposal.Change.NOTE,
                "A maximum for each query would stop a runaway before it is billed.",
                evidence,
                "Set " + setting + ", unless there is one.",
                1);
    }

    private static Optional<Proposal> quota(Site site, Workload.Whole whole) {
        List<Day> days = whole.byUser().entrySet().stream()
                .filter(entry ->
                        entry.getKey().warehouse().equals(site.warehouse().name())
                                && !Set.of("", Dimension.NONE, Dimension.UNATTRIBUTED)
                                        .contains(entry.getKey().user())
                                && entry.getValue().bytesBilled() > 0)
                .map(entry -> new Day(
                        entry.getKey().user(),
                        entry.getValue(),
                        entry.getValue().runs()))
                .toList();
        if (days.size() < LEAST_DAYS) {
            return Optional.empty();
        }
        long limit = limitOver(days, day -> day.usage().bytesBilled(), day -> 1);
        List<Day> over =
                days.stream().filter(day -> day.usage().bytesBilled() > limit).toList();
        long runs = over.stream()
                .mapToLong(day -> (long)
                        Math.ceil(day.runs() * (1 - (double) limit / day.usage().bytesBilled())))
                .sum();
        return Optional.of(Proposal.of(
                Proposal.Change.NOTE,
                "A daily quota for each user would cap what one of them can spend.",
                Figures.bytes(limit) + " is at least twice what a user was billed on 95% of "
                        + Figures.count(days.size())
                        + " user-days. Judged by each user's mean run of the day, it would have refused "
                        + (over.isEmpty()
                                ? "none."
                                : "about " + Figures.counted(runs, "run") + " on "
                                        + Figures.counted(over.size(), "user-day") + ", most of all from "
                                        + mostOf(over) + "."),
                "Set "
                        + (site.engine() == Engine.BIGQUERY
                                ? "the quota QueryUsagePerUserPerDay to "
                                : "a daily quota for each user of ")
                        + Figures.bytes(limit)
                        + ", unless there is one. A BI tool's shared account counts as one user.",
                1));
    }

    /** Twice the usual figure, rounded up to a power of two of GiB. */
    private static long limitOver(List<Day> days, ToLongFunction<Day> bytes, ToLongFunction<Day> weight) {
        double left = USUAL * days.stream().mapToLong(weight).sum();
        long usual = 0;
        for (Day day : days.stream().sorted(Comparator.comparingLong(bytes)).toList()) {
            if (left > 0) {
                usual = bytes.applyAsLong(day);
                left -= weight.applyAsLong(day);
            }
        }
        long least = Math.max(GIB, HEADROOM * Math.min(usual, 1L << 60));
        return Long.highestOneBit(least - 1) << 1;
    }

    private static String mostOf(List<Day> days) {
        return days.stream()
                .collect(Collectors.groupingBy(
                        Day::who,
                        TreeMap::new,
                        Collectors.summingDouble(day -> day.usage().bytesBilled())))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MOST_NAMED)
                .map(Map.Entry::getKey)
                .collect(Collectors.joining(", "));
    }
}
