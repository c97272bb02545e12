package dev.scanmeter.advice;

import dev.scanmeter.model.Money;
import java.util.List;

/** Looks at all the queries of the tables and warehouses, once each has had its own fixes. */
public interface WorkloadRule {
    /**
     * A proposal that bears on many queries, or on none. The effects price it, and not its own share.
     *
     * @param storageAMonth what it would save in storage, which is no part of the queries' spend
     */
    record Broad(Site site, Proposal proposal, List<Effect> effects, Money storageAMonth) {
        public static Broad unpriced(Site site, Proposal note) {
            return new Broad(site, note, List.of(), Money.ZERO);
        }
    }

    /** The share of one query's remaining cost that would be left. It is over 1 for a query that would lose. */
    record Effect(Case query, double shareKept) {}

    String id();

    List<Broad> review(Workload workload, Workload.Whole whole, List<Case> queries);
}
