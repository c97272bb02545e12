package dev.scanmeter.advice;

import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Samples;
import dev.scanmeter.model.Usage;
import java.time.Instant;
import java.util.OptionalDouble;

/**
 * A query as the fixes so far have left it.
 *
 * @param sql empty if the log gave none
 * @param explanation the model's account of that SQL
 * @param remaining what is left of what its runs were billed
 * @param months how long a time those runs are from
 */
public record Case(Query query, String sql, Explanation explanation, Money remaining, double months) {
    public static Case of(Query query, double months) {
        String sql = query.latestSql();
        return new Case(query, sql, explain(query, sql), query.total().cost(), months);
    }

    public Site site() {
        return query.site();
    }

    /** What is left of its bill, in dollars a month. */
    public double dollarsAMonth() {
        return remaining.dollars().doubleValue() / months;
    }

    /** When the sample ran. The clock and the tables are taken as they then were. */
    public Instant time() {
        return timeOf(query);
    }

    /** Whether the SQL is understood and all of its tables are known. */
    public boolean isModelled() {
        return isModelled(explanation);
    }

    public Explanation explain(String other) {
        return explain(query, other);
    }

    /** The share of the cost that other SQL would leave, by the model; empty if it cannot price both. */
    public OptionalDouble shareKeptBy(String other) {
        Explanation after = explain(other);
        if (!isModelled() || !isModelled(after)) {
            return OptionalDouble.empty();
        }
        Usage now = explanation.costing().usage();
        Usage then = after.costing().usage();
        // The bill has the minimum and the rounding in it, but an engine with no price for bytes gives none.
        return OptionalDouble.of(
                now.bytesBilled() > 0
                        ? (double) then.bytesBilled() / now.bytesBilled()
                        : now.bytesScanned() == 0 ? 1 : (double) then.bytesScanned() / now.bytesScanned());
    }

    /** No fix saves more than is left, and none is credited with a loss. */
    Case after(double shareKept) {
        Money left = new Money(Math.min(remaining.nanos(), Math.round(remaining.nanos() * Math.max(0, shareKept))));
        return Double.isNaN(shareKept) || shareKept >= 1 ? this : new Case(query, sql, explanation, left, months);
    }

    Case rewritten(String other) {
        return new Case(query, other, explain(other), remaining, months);
    }

    private static boolean isModelled(Explanation explanation) {
        Costing costing = explanation.costing();
        return costing.shape().understood()
                && explanation.unknownTables().isEmpty()
                && !explanation.tables().isEmpty()
                && explanation.refusedBy().isEmpty();
    }

    private static Explanation explain(Query query, String sql) {
        return query.site().coster().explain(sql, timeOf(query), query.site().catalog());
    }

    private static Instant timeOf(Query query) {
        return query.samples()
                .map(Samples::latest)
                .map(sample -> sample.finishedAt())
                .orElseGet(() -> query.byDay()
                        .lastKey()
                        .atStartOfDay(query.site().zone())
                        .toInstant());
    }
}
