package dev.scanmeter.report;

import dev.scanmeter.advice.Advice;
import dev.scanmeter.advice.Query;
import dev.scanmeter.advice.Site;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.rules.AllRules;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.files.Times;
import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import dev.scanmeter.model.PlanFigures;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Sample;
import dev.scanmeter.model.Samples;
import dev.scanmeter.model.Usage;
import dev.scanmeter.table.Names;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Where and when a query that has not yet run is taken to run.
 *
 * @param uses the columns that its chart shows; empty if they are not known
 */
record Trial(Site site, Instant time, List<String> uses, Money leastSaving) {
    static final int DAYS_A_MONTH = 30;
    private static final long TIB = 1L << 40;
    private static final Query.Owner NOBODY =
            new Query.Owner(Dimension.UNATTRIBUTED, Dimension.NONE, Attribution.Kind.UNATTRIBUTED);

    static Trial of(Parameters parameters, Sites sites) {
        Site site = sites.chosen(parameters.one("warehouse"));
        return new Trial(
                site,
                parameters
                        .read("at", text -> Times.instant(text, site.zone()), "2026-10-31T08:00:00Z")
                        .orElseGet(Instant::now),
                parameters.values().getOrDefault("uses", List.of()).stream()
                        .flatMap(names -> Stream.of(names.split(",", -1)))
                        .filter(name -> !name.isBlank())
                        .map(Names::normal)
                        .toList(),
                parameters.dollars("min-saving").orElse(Money.ZERO));
    }

    Explanation explain(String sql) {
        return site.coster().explain(sql, time, site.catalog());
    }

    /** Under a fixed monthly price alone, the model gives every query as free. */
    boolean hasPriceForBytes() {
        return site.warehouse().priceOf(TIB, today()).nanos() > 0;
    }

    /** Advises on a month of such runs, spread evenly over the 30 days up to now. */
    Advice.Reviewed review(String sql, QueryShape shape, Usage aRun, BigDecimal runs) {
        long count = runs.setScale(0, RoundingMode.CEILING).longValueExact();
        long days = Math.min(count, DAYS_A_MONTH);
        Money month = Money.of(aRun.cost().dollars().multiply(runs));
        NavigableMap<LocalDate, Usage> byDay = new TreeMap<>();
        for (long day = 0; day < days; day++) {
            long before = count * day / days;
            long after = count * (day + 1) / days;
            Money cost = new Money(
                    month.part(after, count).nanos() - month.part(before, count).nanos());
            byDay.put(today().minusDays(day * DAYS_A_MONTH / days), times(aRun, after - before, cost));
        }
        Sample sample = new Sample(sql, time);
        Query query = new Query(
                site, NOBODY, shape, byDay, 0, Optional.of(new Samples(sample, sample, PlanFigures.NONE)), uses);
        return AllRules.adviser(leastSaving)
                .advise(new Workload(Period.MONTH.around(today()), List.of(query), Optional.empty()))
                .queries()
                .get(0);
    }

    private LocalDate today() {
        return LocalDate.ofInstant(time, site.zone());
    }

    private static Usage times(Usage aRun, long runs, Money cost) {
        return new Usage(
                runs,
                product(aRun.bytesScanned(), runs),
                product(aRun.bytesBilled(), runs),
                cost,
                product(aRun.blocksRead(), runs),
                product(aRun.blocksTotal(), runs));
    }

    private static long product(long figure, long runs) {
        return figure > Long.MAX_VALUE / runs ? Long.MAX_VALUE : figure * runs;
    }
}
