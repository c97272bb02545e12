package dev.scanmeter.advice;

import dev.scanmeter.cost.Coster;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.table.Catalog;
import java.time.ZoneId;
import java.util.Map;

/**
 * A warehouse, with all that is known of it.
 *
 * @param derived by table and then column, both in lower case: the SQL expression that the column always equals
 */
public record Site(
        Warehouse warehouse, Coster coster, Catalog catalog, Map<String, Map<String, String>> derived, ZoneId zone) {
    public Engine engine() {
        return warehouse.engine();
    }

    public Dialect dialect() {
        return engine().dialect();
    }
}
