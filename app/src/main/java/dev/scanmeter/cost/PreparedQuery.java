package dev.scanmeter.cost;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Run;
import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.Bindings.Validity;
import dev.scanmeter.table.Catalog;
import dev.scanmeter.table.History;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A plan with its literals, and its latest modelled costs. It keeps no snapshot alive. */
final class PreparedQuery {
    /** One for each day of a month, since a replayed log need not be in order. */
    private static final int DAYS_KEPT = 32;

    private static final long SECONDS_PER_DAY = 86_400;

    private final Plan plan;
    private final List<Value> literals;
    private volatile @Nullable Memo latest;
    private volatile @Nullable AtomicReferenceArray<@Nullable Memo> byDay;

    /** A cost, with everything besides the SQL that it depends on. */
    private record Memo(Inputs inputs, Validity validity, Costing costing) {}

    private record Inputs(QueryShape shape, List<Long> versions, Tariff tariff, List<String> columns) {}

    PreparedQuery(Plan plan, List<Value> literals) {
        this.plan = plan;
        this.literals = literals;
    }

    /** Of the template and the literals, as text. */
    int length() {
        return plan.length()
                + literals.stream().mapToInt(literal -> literal.text().length()).sum();
    }

    QueryShape shape(Catalog catalog) {
        return plan.tablesIn(catalog).shape();
    }

    boolean hasKnownTables(Catalog catalog) {
        return !plan.tablesIn(catalog).known().isEmpty();
    }

    /** The clock reads as it did when the run started, and the tables are as they were when it finished. */
    Costing modelled(Run run, Catalog catalog, Tariff tariff, Rules rules) {
        Plan.Tables tables = plan.tablesIn(catalog);
        Instant now = run.startedAt() == null ? run.finishedAt() : run.startedAt();
        List<Long> versions = new ArrayList<>(tables.known().size());
        for (Source source : tables.known().values()) {
            for (History history : source.tables()) {
                versions.add(history.at(run.finishedAt()).serial());
            }
        }
        Inputs inputs =
                new Inputs(tables.shape(), versions, tariff, run.statement().columns());
        Memo last = latest;
        if (last != null && holds(last, inputs, now)) {
            return last.costing();
        }
        int day = Math.floorMod(now.getEpochSecond() / SECONDS_PER_DAY, DAYS_KEPT);
        AtomicReferenceArray<@Nullable Memo> days = byDay;
        Memo sameDay = days == null ? null : days.get(day);
        if (sameDay != null && holds(sameDay, inputs, now)) {
            return sameDay.costing();
        }
        Bindings bindings = new Bindings(literals, now);
        ListedColumns listed = new ListedColumns(inputs.columns());
        Walk walk = new Walk(rules, plan, tables, bindings, run.finishedAt(), !listed.isEmpty());
        Costing costing = new Estimator(rules.reading(), walk, Skipping.CLUSTERED, listed).cost(tables.shape(), tariff);
        Memo memo = new Memo(inputs, bindings.validity(), costing);
        latest = memo;
        if (last != null) {
            days = days == null ? new AtomicReferenceArray<>(DAYS_KEPT) : days;
            days.set(day, memo);
            byDay = days;
        }
        return costing;
    }

    private static boolean holds(Memo memo, Inputs inputs, Instant now) {
        return memo.validity().covers(now) && memo.inputs().equals(inputs);
    }

    Explanation explain(Instant time, Catalog catalog, Tariff tariff, Rules rules) {
        Plan.Tables tables = plan.tablesIn(catalog);
        Walk walk = new Walk(rules, plan, tables, new Bindings(literals, time), time, false);
        return new Explainer(rules.reading(), walk).explain(tables.shape(), tariff);
    }
}
