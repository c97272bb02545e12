package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Site;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Rate;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Snapshot;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;

/** Stored bytes, and their prices in dollars for a GiB and a month. */
record Storage(long active, long longTerm, BigDecimal activePrice, BigDecimal longTermPrice) {
    static final long WORTH_NAMING = 1L << 30;
    static final int DAYS_TO_LONG_TERM = 90;

    private static final BigDecimal LIST_ACTIVE = new BigDecimal("0.023");
    private static final BigDecimal LIST_LONG_TERM = new BigDecimal("0.016");

    /**
     * What the log shows of a table's changes. The metadata does not say when a partition last changed.
     *
     * @param rebuilt whether the whole table has lately been replaced
     * @param written whether it has lately been changed at all
     */
    record Ageing(LocalDate today, boolean rebuilt, boolean written) {
        private boolean isActive(Value partition) {
            return rebuilt
                    || (partition instanceof Value.Time ? ageOf(partition, today) <= DAYS_TO_LONG_TERM : written);
        }
    }

    static Storage of(
            Site site, Snapshot table, List<Snapshot.Partition> partitions, List<String> columns, Ageing ageing) {
        long active = 0;
        long longTerm = 0;
        boolean isWhole = columns.size() == table.columns().size();
        for (Snapshot.Partition partition : partitions) {
            long bytes = isWhole
                    ? partition.bytes()
                    : columns.stream()
                            .mapToLong(column -> table.bytes(column, partition.blocks()))
                            .sum();
            if (ageing.isActive(partition.value())) {
                active += bytes;
            } else {
                longTerm += bytes;
            }
        }
        Rate rate = site.warehouse().rateOn(ageing.today());
        BigDecimal price = Objects.requireNonNullElse(rate.storagePerGibMonth(), LIST_ACTIVE);
        boolean hasTiers = rate.storagePerGibMonth() == null || site.engine() == Engine.BIGQUERY;
        return new Storage(
                active,
                longTerm,
                price,
                Objects.requireNonNullElse(
                        rate.longTermStoragePerGibMonth(), hasTiers ? LIST_LONG_TERM.min(price) : price));
    }

    /** In days, of a partition whose value is a time. */
    static long ageOf(Value partition, LocalDate today) {
        return ChronoUnit.DAYS.between(((Value.Time) partition).zoned().toLocalDate(), today);
    }

    long bytes() {
        return active + longTerm;
    }

    Money aMonth() {
        return Money.ofQuotient(
                activePrice
                        .multiply(BigDecimal.valueOf(active))
                        .add(longTermPrice.multiply(BigDecimal.valueOf(longTerm))),
                BigDecimal.valueOf(1L << 30));
    }

    String text() {
        return Figures.bytes(active) + " of active storage at $" + activePrice.toPlainString() + " a GiB and "
                + Figures.bytes(longTerm) + " of long-term at $" + longTermPrice.toPlainString() + " cost "
                + Figures.dollars(aMonth().dollars()) + " a month.";
    }
}
