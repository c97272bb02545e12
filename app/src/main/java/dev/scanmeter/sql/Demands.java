package dev.scanmeter.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Carries what a statement needs down to its tables. Each distinct demand on a relation is served once. CTEs that each
 * use the last twice under different filters still double their demands, so past a budget a relation that has been
 * visited is read once more, unfiltered, for each new set of columns. That can only raise a cost.
 */
final class Demands {
    private static final int EXACT_BUDGET = 200_000;

    private final Deque<Demand> pending = new ArrayDeque<>();
    private final Set<Demand> seen = new HashSet<>();
    private final Set<Relation> visited = new HashSet<>();
    private final Map<Relation, BitSet> unfiltered = new HashMap<>();
    private final List<Scan> scans = new ArrayList<>();
    private long work;

    private record Demand(Relation relation, BitSet outputs, List<Expr> filters) {}

    static List<Scan> of(Relation statement) {
        Demands demands = new Demands();
        demands.read(statement, statement.allOutputs(), List.of());
        while (!demands.pending.isEmpty()) {
            Demand next = demands.pending.remove();
            next.relation().read(next.outputs(), next.filters(), demands);
        }
        return List.copyOf(demands.scans);
    }

    void read(Relation relation, BitSet outputs, List<Expr> filters) {
        Demand demand = new Demand(relation, outputs, filters);
        if (!visited.add(relation)) {
            work += 1 + outputs.cardinality();
            filters.forEach(filter -> filter.forEach(part -> work++));
            if (work > EXACT_BUDGET) {
                BitSet all = Relation.including(outputs, filters);
                all.or(unfiltered.getOrDefault(relation, all));
                unfiltered.put(relation, all);
                demand = new Demand(relation, all, List.of());
            }
        }
        if (seen.add(demand)) {
            pending.add(demand);
        }
    }

    void add(Scan scan) {
        scans.add(scan);
    }
}
