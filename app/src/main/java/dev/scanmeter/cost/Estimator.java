package dev.scanmeter.cost;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Usage;
import dev.scanmeter.table.History;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Adds up the bytes of a walk, statement by statement, since each is billed alone. */
final class Estimator {
    private final ReadRules rules;
    private final Walk walk;
    private final Skipping skipping;
    private final ListedColumns listed;

    Estimator(ReadRules rules, Walk walk, Skipping skipping, ListedColumns listed) {
        this.rules = rules;
        this.walk = walk;
        this.skipping = skipping;
        this.listed = listed;
    }

    Costing cost(QueryShape shape, Tariff tariff) {
        Optional<String> problem = walk.problem();
        if (problem.isPresent()) {
            return Tariff.unpriced(shape, problem.get());
        }
        List<Tariff.Scanned> statements = new ArrayList<>();
        try {
            walk.steps().forEach(step -> statements.add(scanned(step)));
        } catch (ArithmeticException overflow) {
            return Tariff.tooLarge(shape);
        }
        if (walk.refusedBy().isEmpty()) {
            Optional<String> missing = listed.missing();
            if (missing.isPresent()) {
                return Tariff.unpriced(shape, "the tables have no column " + missing.get());
            }
            if (statements.isEmpty()) {
                statements.add(new Tariff.Scanned(Usage.ZERO, 0));
            }
        }
        return tariff.modelled(shape, statements);
    }

    /** By the tables' names. */
    Map<String, Reads> reads(Walk.Step step) {
        Map<String, Reads> tables = new HashMap<>();
        for (Visit visit : step.reads()) {
            readsOf(visit, tables)
                    .add(
                            listed.isEmpty() ? skipping.columns(visit) : listed.in(visit),
                            skipping.blocks(visit),
                            visit.scan().times());
        }
        Skipping wholePartitions = skipping == Skipping.CLUSTERED ? Skipping.PARTITIONED : skipping;
        step.changes().forEach(visit -> readsOf(visit, tables).change(wholePartitions.blocks(visit)));
        return tables;
    }

    private Reads readsOf(Visit visit, Map<String, Reads> tables) {
        return tables.computeIfAbsent(visit.table(), unused -> new Reads(rules, visit.snapshot()));
    }

    private Tariff.Scanned scanned(Walk.Step step) {
        Map<String, Reads> tables = reads(step);
        long bytes = 0;
        long blocksRead = 0;
        for (Reads reads : tables.values()) {
            bytes = Math.addExact(bytes, Math.addExact(reads.bytesRead(), reads.bytesChanged()));
            blocksRead = Math.addExact(blocksRead, reads.blocksRead());
        }
        Set<String> sources = new HashSet<>();
        Set<History> named = new HashSet<>();
        long blocks = 0;
        for (List<Visit> visits : List.of(step.reads(), step.changes())) {
            for (Visit visit : visits) {
                for (History table :
                        sources.add(visit.source().name()) ? visit.source().tables() : List.<History>of()) {
                    blocks += named.add(table) ? walk.snapshotOf(table).blockCount() : 0;
                }
            }
        }
        return new Tariff.Scanned(
                new Usage(0, bytes, 0, Money.ZERO, blocksRead, Math.max(blocks, blocksRead)), tables.size());
    }
}
