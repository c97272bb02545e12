package dev.scanmeter.advice;

import dev.scanmeter.model.Money;
import java.time.LocalDate;
import java.util.List;

/**
 * All that was found in a workload. No two savings overlap.
 *
 * @param general findings about tables and warehouses
 */
public record Advice(List<Reviewed> queries, List<Finding> general, List<Realised> realised) {
    /**
     * One query and its findings, in the order in which they were priced.
     *
     * @param rewritten as it is after the rewrites that keep what its tile shows
     * @param verdict why there are no findings; empty if there are some
     */
    public record Reviewed(Case rewritten, List<Finding> findings, String verdict) {
        public Query query() {
            return rewritten.query();
        }
    }

    /** A tile whose SQL was replaced by cheaper SQL. */
    public record Realised(Query before, Query after) {
        public LocalDate since() {
            return after.byDay().firstKey();
        }

        /** What the new runs would have cost at the old price, less what they did. */
        public Money saving() {

            return new Money(before.costOfARun().nanos() - after.costOfARun().nanos()).part(after.paidRuns(), 1);
        }
    }
}
