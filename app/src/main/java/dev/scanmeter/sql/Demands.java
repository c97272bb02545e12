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
import java.util.function.Supplier;

/**
 * Carries what a statement needs down to its tables. Each distinct demand on a relation is served once. CTEs that each
 * use the last twice under different filters still double their demands, so past a budget a relation that has been
 * visited is read once more, unfiltered, for each new set of columns. That can only raise a cost.
 */
final class Demands {
    private static final int EXACT_BUDGET = 200_000;

    private final Deque<Step> pending = new ArrayDeque<>();
    private final Map<Demand, Step> steps = new HashMap<>();
    private final Set<Relation> visited = new HashSet<>();
    private final Map<Relation, BitSet> unfiltered = new HashMap<>();
    private final List<Supplier<Scan>> scans = new ArrayList<>();
    private final Set<Stop> stops = new HashSet<>();
    private final Map<Relation, List<Scan.Stopped>> stoppedByTable = new HashMap<>();
    private final Deque<Stop> unreported = new ArrayDeque<>();
    private final Step root;
    private Step current;
    private long work;

    private record Stop(Relation relation, int position, Barrier barrier) {}

    /** A distinct demand, with those that it leads to. It happens once for each path that reaches it. */
    private static final class Step {
        private final Demand demand;
        private final List<Step> next = new ArrayList<>();
        private int uncountedCallers;
        private long times;

        Step(Demand demand) {
            this.demand = demand;
        }
    }

    private Demands(Demand first) {
        root = new Step(first);
        current = root;
        pending.add(root);
    }

    static List<Scan> of(Relation statement) {
        Demands demands = new Demands(new Demand(statement, statement.allOutputs(), List.of(), true));
        demands.serve();
        demands.countPaths();
        return Lists.mapped(demands.scans, Supplier::get);
    }

    void read(Demand exact) {
        Relation relation = exact.relation();
        Demand demand = exact;
        if (!visited.add(relation)) {
            work += 1 + exact.outputs().cardinality();
            exact.filters().forEach(filter -> filter.forEach(part -> work++));
            if (work > EXACT_BUDGET) {
                BitSet all = exact.outputsAndFiltered();
                all.or(unfiltered.getOrDefault(relation, all));
                unfiltered.put(relation, all);
                demand = new Demand(relation, all, List.of(), exact.ordered());
            }
        }
        Step step = steps.computeIfAbsent(demand, Step::new);
        current.next.add(step);
        if (step.uncountedCallers++ == 0) {
            pending.add(step);
        }
    }

    void scan(String table, List<String> columns, List<Filter> filters) {
        Step step = current;
        List<Scan.Stopped> stopped = stoppedAbove(step.demand.relation());
        scans.add(() -> new Scan(table, columns, filters, step.times, List.copyOf(stopped)));
    }

    /** Notes that a condition on the output does not reach the relation. */
    void stop(Relation relation, int position, Barrier barrier) {
        Stop stop = new Stop(relation, position, barrier);
        if (stops.add(stop)) {
            unreported.add(stop);
        }
    }

    void stop(TableRelation table, Scan.Stopped stopped) {
        stoppedAbove(table).add(stopped);
    }

    private List<Scan.Stopped> stoppedAbove(Relation table) {
        return stoppedByTable.computeIfAbsent(table, any -> new ArrayList<>());
    }

    private void serve() {
        while (!pending.isEmpty()) {
            current = pending.remove();
            current.demand.relation().read(current.demand, this);
        }
        while (!unreported.isEmpty()) {
            Stop stop = unreported.remove();
            stop.relation().stopped(stop.position(), stop.barrier(), this);
        }
    }

    private void countPaths() {
        root.times = 1;
        pending.add(root);
        while (!pending.isEmpty()) {
            Step step = pending.remove();
            for (Step next : step.next) {
                next.times += Math.min(step.times, Long.MAX_VALUE - next.times);
                if (--next.uncountedCallers == 0) {
                    pending.add(next);
                }
            }
        }
    }
}
