package dev.scanmeter.cost;

import dev.scanmeter.model.Predicate;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.Filter;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What one scan reads in one run, and why.
 *
 * @param filters each of the scan's filters, in which a test that cannot skip is replaced by the reason
 */
record TableRead(Set<String> columns, List<Predicate> filters, Selection blocks) {
    static TableRead of(Scan scan, Snapshot table, Bindings bindings, ReadRules rules) {
        Set<String> columns = new LinkedHashSet<>(scan.columns());
        List<Predicate> filters = new ArrayList<>();
        for (Filter filter : scan.filters()) {
            // Binding only what could skip keeps a filter on the clock from making each run a new estimate.
            Predicate allowed = !rules.hasKey(filter.columns(), table)
                    ? Predicate.Opaque.NOT_A_KEY
                    : rules.combine(
                            filter.bind(bindings, rules.dialect(), rules.judge(table)), filter.columns(), table);
            filters.add(allowed);
            if (!rules.settles(allowed, filter.columns(), table)) {
                columns.addAll(filter.columns());
            }
        }
        return new TableRead(columns, filters, table.index().mightMatch(new Predicate.And(filters)));
    }
}
