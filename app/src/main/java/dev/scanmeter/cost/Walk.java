package dev.scanmeter.cost;

import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.NotUnderstood;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.sql.Statement;
import dev.scanmeter.table.History;
import dev.scanmeter.table.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Follows one run's statements through the tables as they then stood. An unknown table does not stop the others. */
final class Walk {
    /** What one statement visits, to read and to change. */
    record Step(List<Visit> reads, List<Visit> changes) {}

    /** A known table or wildcard, and its scans. */
    record Reached(Source source, List<Scan> scans) {}

    private final Rules rules;
    private final Plan.Tables tables;
    private final Bindings bindings;
    private final Instant time;
    private final Map<History, Snapshot> snapshots = new HashMap<>();
    private final List<Step> steps = new ArrayList<>();
    private final SortedSet<String> unknownTables = new TreeSet<>();
    private final Map<String, Reached> reached = new LinkedHashMap<>();
    private Optional<String> refusedBy = Optional.empty();
    private Optional<String> problem = Optional.empty();

    /** @param anyColumn whether the SQL may name columns that the tables lack, as when the log lists those read */
    Walk(Rules rules, Plan plan, Plan.Tables tables, Bindings bindings, Instant time, boolean anyColumn) {
        this.rules = rules;
        this.tables = tables;
        this.bindings = bindings;
        this.time = time;
        Map<String, Schema> schemas = new HashMap<>();
        tables.known().forEach((name, source) -> {
            Schema schema = source.schema(this::snapshotOf);
            schemas.put(name, anyColumn ? schema.open() : schema);
        });
        try {
            follow(plan.statements(schemas));
        } catch (NotUnderstood refusal) {
            problem = Optional.of(String.valueOf(refusal.getMessage()));
        } catch (StackOverflowError overflow) {
            problem = Optional.of("the SQL is nested too deeply");
        }
    }

    /** The statements that are paid for: all of them, or those before one that is refused. */
    List<Step> steps() {
        return steps;
    }

    Collection<Reached> reached() {
        return reached.values();
    }

    SortedSet<String> unknownTables() {
        return unknownTables;
    }

    /** The table that made a statement fail, by requiring a partition filter. */
    Optional<String> refusedBy() {
        return refusedBy;
    }

    /** Why what is read is not fully known. */
    Optional<String> problem() {
        return problem.isPresent() || unknownTables.isEmpty()
                ? problem
                : Optional.of("the blocks of table " + unknownTables.first() + " are not known");
    }

    Bindings bindings() {
        return bindings;
    }

    Snapshot snapshotOf(History table) {
        return snapshots.computeIfAbsent(
                table, history -> history.at(time).snapshot().get());
    }

    TableRead read(Scan scan, Snapshot snapshot) {
        return TableRead.of(scan, snapshot, bindings, rules.reading());
    }

    List<Visit> visit(Scan scan, Source source) {
        List<Visit> visits = new ArrayList<>();
        for (History table : source.opened(suffixes -> read(scan, suffixes).blocks())) {
            Snapshot snapshot = snapshotOf(table);
            visits.add(new Visit(source, table.name(), snapshot, scan, read(scan, snapshot)));
        }
        return visits;
    }

    private void follow(List<Statement> statements) {
        for (Statement statement : statements) {
            List<Visit> reads = visit(statement.scans());
            for (Visit read : reads) {
                if (lacksRequiredFilter(read)) {
                    refusedBy = Optional.of(read.table());
                    return;
                }
            }
            steps.add(new Step(
                    reads, rules.billing().billsChangedPartitions() ? visit(statement.rewritten()) : List.of()));
        }
    }

    private List<Visit> visit(List<Scan> scans) {
        List<Visit> visits = new ArrayList<>();
        for (Scan scan : scans) {
            Source source = tables.known().get(scan.table());
            if (source == null) {
                unknownTables.add(scan.table());
            } else {
                reached.computeIfAbsent(source.name(), unused -> new Reached(source, new ArrayList<>()))
                        .scans()
                        .add(scan);
                visits.addAll(visit(scan, source));
            }
        }
        return visits;
    }

    /** Where the partition column is not known, no query is taken to fail: that would make every one free. */
    private boolean lacksRequiredFilter(Visit visit) {
        return (rules.filterRequired().contains(visit.table())
                        || visit.snapshot().traits().requiresFilter())
                && visit.snapshot().layout().partitioning().isPresent()
                && !rules.reading().limitsPartitions(visit.read(), visit.snapshot())
                && !rules.reading().mayLimitPartitions(visit.scan(), visit.read(), visit.snapshot());
    }
}
