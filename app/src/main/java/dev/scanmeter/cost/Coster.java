package dev.scanmeter.cost;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Run;
import dev.scanmeter.table.Catalog;
import java.time.LocalDate;
import java.time.ZoneId;

/** Prices one warehouse's runs. Thread-safe. */
public final class Coster {
    private final Warehouse warehouse;
    private final ZoneId zone;
    private final Billing billing;

    /** A dated rate begins at midnight in the zone. */
    public Coster(Warehouse warehouse, ZoneId zone) {
        this.warehouse = warehouse;
        this.zone = zone;
        this.billing = Billing.of(warehouse.engine());
    }

    public Costing cost(Run run, Catalog catalog) {
        Tariff tariff = new Tariff(billing, warehouse.rateOn(LocalDate.ofInstant(run.finishedAt(), zone)));
        return tariff.reported(run, QueryShape.NONE)
                .orElseGet(() -> Tariff.unpriced(QueryShape.NONE, "the log reports no figure"));
    }
}
