package dev.scanmeter.cost;

import dev.scanmeter.model.Money;
import java.time.LocalDate;
import java.util.List;

/** A place where queries run, and its prices. */
public record Warehouse(String name, Engine engine, List<Rate> rates, Definitions definitions) {
    public Warehouse {
        rates = List.copyOf(rates);
    }

    public Warehouse(String name, Engine engine, List<Rate> rates) {
        this(name, engine, rates, Definitions.NONE);
    }

    public Money priceOf(long bytesBilled, LocalDate day) {
        return new Tariff(Billing.of(engine), rateOn(day)).priceOf(bytesBilled);
    }

    /** The rate that began last, and of two that began together the later in the list; else the engine's defaults. */
    public Rate rateOn(LocalDate day) {
        Rate chosen = Rate.DEFAULTS;
        LocalDate latest = LocalDate.MIN;
        for (Rate rate : rates) {
            LocalDate from = rate.from() == null ? LocalDate.MIN : rate.from();
            if (!from.isAfter(day) && !from.isBefore(latest)) {
                chosen = rate;
                latest = from;
            }
        }
        return chosen;
    }
}
