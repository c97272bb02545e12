package dev.scanmeter.report;

import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Shares each warehouse's fixed monthly price among that month's runs, by their use. */
final class FixedPrices {

    /** The best measure of use comes first. A month takes the first one that its runs have. */
    private static List<ToLongFunction<Sum>> measures(Warehouse warehouse, YearMonth month) {
        // A job that BigQuery bills on demand uses no slots of the reservation.
        boolean onDemand = warehouse.engine() == Engine.BIGQUERY
                && warehouse.priceOf(1L << 40, month.atDay(1)).nanos() > 0;
        return List.of(
                sum -> sum.usage().workMillis() - (onDemand ? sum.workBilledByBytes() : 0),
                sum -> sum.usage().bytesScanned(),
                sum -> sum.usage().runs());
    }

    private record Month(Condition warehouse, Days days, Money price, ToLongFunction<Sum> use, long allUse) {
        boolean holds(String name, LocalDate day) {
            return days.contains(day) && warehouse.key().equals(name);
        }

        Optional<Selection> within(Selection selection) {
            LocalDate first =
                    days.contains(selection.days().first()) ? selection.days().first() : days.first();
            LocalDate last =
                    days.contains(selection.days().last()) ? selection.days().last() : days.last();
            List<Condition> others = new ArrayList<>(selection.conditions());
            boolean namesWarehouses =
                    others.removeIf(condition -> condition.dimension().equals(Dimension.WAREHOUSE));
            others.add(warehouse);
            return selection.days().contains(first)
                            && (!namesWarehouses || selection.conditions().contains(warehouse))
                    ? Optional.of(new Selection(new Days(first, last), others))
                    : Optional.empty();
        }
    }

    /** Gives cells their shares one after another, so that rounding loses nothing of the sum. */
    final class Shares {
        private final long[] used = new long[months.size()];

        Usage addedTo(Usage usage, Evidence evidence, String warehouse, LocalDate day) {
            for (int at = 0; at < used.length; at++) {
                Month month = months.get(at);
                if (month.holds(warehouse, day)) {
                    long given = month.price().part(used[at], month.allUse()).nanos();
                    used[at] += month.use().applyAsLong(sumOf(usage, evidence));
                    long due = month.price().part(used[at], month.allUse()).nanos();
                    return usage.plus(Usage.ofCost(new Money(due - given)));
                }
            }
            return usage;
        }
    }

    private final List<Month> months = new ArrayList<>();

    FixedPrices(List<Warehouse> warehouses, Spending spending) {
        for (Warehouse warehouse : warehouses) {
            if (warehouse.rates().stream().anyMatch(rate -> rate.fixedPerMonth() != null)) {
                Condition own = new Condition(Dimension.WAREHOUSE, warehouse.name());
                Map<YearMonth, Sum> used = new TreeMap<>();
                spending.byDay(new Selection(Days.ALL, List.of(own)))
                        .forEach((day, sum) -> used.merge(YearMonth.from(day), sum, Sum::plus));
                used.forEach((month, usage) -> measures(warehouse, month).stream()
                        .filter(use -> use.applyAsLong(usage) > 0)
                        .findFirst()
                        .ifPresent(use -> months.add(new Month(
                                own,
                                Period.MONTH.around(month.atDay(1)),
                                warehouse.fixedPriceOf(month),
                                use,
                                use.applyAsLong(usage)))));
            }
        }
    }

    /** The sums that a query gives, each with its share. The shares add up to the same however the runs are divided. */
    <K extends Comparable<? super K>> Map<K, Sum> addedTo(Function<Selection, Map<K, Sum>> query, Selection selection) {
        Map<K, Sum> sums = new HashMap<>(query.apply(selection));
        for (Month month : months) {
            long use = 0;
            long given = 0;
            for (Map.Entry<K, Sum> row : month.within(selection).map(query).stream()
                    .flatMap(rows -> rows.entrySet().stream())
                    .sorted(Map.Entry.comparingByKey())
                    .toList()) {
                use += month.use().applyAsLong(row.getValue());
                long due = month.price().part(use, month.allUse()).nanos();
                sums.merge(row.getKey(), new Sum(Usage.ofCost(new Money(due - given)), 0), Sum::plus);
                given = due;
            }
        }
        return sums;
    }

    Shares shares() {
        return new Shares();
    }

    /** The runs with their shares, costliest first. */
    List<Spending.ListedRun> addedTo(List<Spending.ListedRun> runs) {
        return runs.stream()
                .map(run -> run.with(
                        Stream.concat(Stream.of(run.usage()), sharesOf(run)).reduce(Usage.ZERO, Usage::plus)))
                .sorted(Comparator.comparing(
                                (Spending.ListedRun run) -> run.usage().cost())
                        .reversed())
                .toList();
    }

    private static Sum sumOf(Usage usage, Evidence evidence) {
        return new Sum(usage, 0, evidence == Evidence.BYTES_BILLED ? usage.workMillis() : 0);
    }

    private Stream<Usage> sharesOf(Spending.ListedRun run) {
        return months.stream()
                .filter(month -> month.holds(run.warehouse(), run.day()))
                .map(month -> Usage.ofCost(month.price()
                        .part(month.use().applyAsLong(sumOf(run.usage(), run.evidence())), month.allUse())));
    }
}
