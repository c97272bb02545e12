package dev.scanmeter.cost;

import java.util.Set;

/**
 * All that one warehouse's engine and settings say of a query, apart from its price.
 *
 * @param filterRequired the tables on which a query fails unless it has a filter that can skip partitions
 */
record Rules(ReadRules reading, Billing billing, Set<String> filterRequired) {
    static Rules of(Warehouse warehouse) {
        return new Rules(
                ReadRules.of(warehouse.engine()),
                Billing.of(warehouse.engine()),
                warehouse.definitions().filterRequired());
    }
}
