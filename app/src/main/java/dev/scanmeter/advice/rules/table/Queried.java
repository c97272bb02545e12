package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Query;
import dev.scanmeter.advice.Site;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.WorkloadRule.Broad;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.table.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A table as it last was, with the selected queries that read it. */
record Queried(Site site, String name, Snapshot table, List<Case> queries) {
    /** Those of one warehouse. A table that no query reads is not loaded, and a wildcard is no table. */
    static Stream<Queried> in(Site site, List<Case> queries) {
        Map<String, List<Case>> byTable = new TreeMap<>();
        for (Case query : ranOn(site, queries)) {
            query.explanation()
                    .tables()
                    .forEach(table -> byTable.computeIfAbsent(table.name(), unused -> new ArrayList<>())
                            .add(query));
        }
        return byTable.entrySet().stream()
                .flatMap(entry -> newest(site, entry.getKey()).stream()
                        .map(table -> new Queried(site, entry.getKey(), table, entry.getValue())));
    }

    static Stream<Queried> all(Workload.Whole whole, List<Case> queries) {
        return whole.sites().stream().flatMap(site -> in(site, queries));
    }

    static List<Case> ranOn(Site site, List<Case> queries) {
        return queries.stream().filter(query -> ranOn(site, query.query())).toList();
    }

    static boolean ranOn(Site site, Query query) {
        return query.site().warehouse().name().equals(site.warehouse().name());
    }

    static Optional<Snapshot> newest(Site site, String table) {
        return site.catalog()
                .find(table)
                .map(history -> history.at(Instant.MAX).snapshot().get());
    }

    static Optional<Explanation.Table> readOf(Case query, String table) {
        return query.explanation().tables().stream()
                .filter(read -> read.name().equals(table))
                .findFirst();
    }

    /** A finding about the table that saves nothing that can be priced. */
    Broad note(String cause, String evidence, String fix, String ddl) {
        Proposal note = Proposal.of(Proposal.Change.NOTE, cause, evidence, fix, 1);
        return Broad.unpriced(site, note.onTable(name).withDdl(ddl));
    }
}
