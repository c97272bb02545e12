package dev.scanmeter.report;

import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Usage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The totals of many alerts' scopes, with one query for all the scopes of a rule's period where that is possible. */
final class ScopeTotals {
    private final Spending spending;
    private final Map<Group, Map<String, Sum>> groups = new HashMap<>();
    private final Map<Selection, Sum> singles = new HashMap<>();

    ScopeTotals(Spending spending) {
        this.spending = spending;
    }

    Usage of(Days days, List<Condition> runs) {
        if (!runs.isEmpty()) {
            Condition own = runs.get(runs.size() - 1);
            List<Condition> shared = runs.subList(0, runs.size() - 1);
            // A table's runs fall under several keys, and so do those of alternatives.
            boolean isOneKey = own.dimension().kind() != Dimension.Kind.TABLE
                    && shared.stream()
                            .noneMatch(condition -> condition.dimension().equals(own.dimension()));
            Sum sum = isOneKey
                    ? group(new Group(own.dimension(), new Selection(days, shared)))
                            .get(own.key())
                    : null;
            if (sum != null) {
                return sum.usage();
            }
        }
        return singles.computeIfAbsent(new Selection(days, runs), spending::total)
                .usage();
    }

    private Map<String, Sum> group(Group group) {
        return groups.computeIfAbsent(group, absent -> spending.by(absent.dimension(), absent.selection()));
    }

    private record Group(Dimension dimension, Selection selection) {}
}
