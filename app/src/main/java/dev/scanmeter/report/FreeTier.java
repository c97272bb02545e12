package dev.scanmeter.report;

import dev.scanmeter.cost.Rate;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the warehouses' free bytes take off the bill. Each month's first billed bytes use them up. */
final class FreeTier {
    static final String KEY = "(free tier)";

    private FreeTier() {}

    /** A negative cost. It belongs to a warehouse and to no dashboard or user, so a selection of those has none. */
    static Sum of(List<Warehouse> warehouses, Selection selection, Spending spending) {
        long nanos = 0;
        for (Warehouse warehouse : warehouses) {
            Condition own = new Condition(Dimension.WAREHOUSE, warehouse.name());
            if (warehouse.rates().stream().anyMatch(rate -> rate.freePerMonth() != null)
                    && Condition.allow(selection.conditions(), own::equals)) {
                Days fromMonthsStart = new Days(
                        selection.days().first().withDayOfMonth(1),
                        selection.days().last());
                nanos += saved(
                        warehouse, spending.byDay(new Selection(fromMonthsStart, List.of(own))), selection.days());
            }
        }
        return new Sum(Usage.ofCost(new Money(-nanos)), 0);
    }

    private static long saved(Warehouse warehouse, Map<LocalDate, Sum> inOrder, Days selected) {
        long nanos = 0;
        long used = 0;
        YearMonth month = YearMonth.from(Days.ALL.first());
        for (Map.Entry<LocalDate, Sum> day : inOrder.entrySet()) {
            used = YearMonth.from(day.getKey()).equals(month) ? used : 0;
            month = YearMonth.from(day.getKey());
            Rate rate = warehouse.rateOn(day.getKey());
            Usage usage = day.getValue().usage();
            long free = Math.max(
                    0, Math.min(usage.bytesBilled(), Objects.requireNonNullElse(rate.freePerMonth(), 0L) - used));
            used += free;
            if (selected.contains(day.getKey())) {
                nanos += Math.min(
                        usage.cost().nanos(),
                        warehouse.priceOf(free, day.getKey()).nanos());
            }
        }
        return nanos;
    }
}
