package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.sql.Outline;
import dev.scanmeter.sql.Select;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** An aggregate that is worked out again and again over history which a daily summary could stand for. */
final class PreAggregate implements QueryRule {
    /** In dollars a month. A summary is one more thing to own. */
    private static final double WORTH_A_SUMMARY = 10;

    private static final double MOST_KEPT = 1.0 / 3;
    private static final double LARGEST_SUMMARY = 0.1;
    private static final int FEWEST_DAYS = 28;
    private static final int FEWEST_RUNS_A_MONTH = 20;
    private static final int MOST_REFRESHES_A_DAY = 24;
    private static final int DAYS_A_MONTH = 30;
    private static final int BYTES_A_CELL = 16;

    @Override
    public String id() {
        return "pre-aggregate";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        Repeats repeats = new Repeats(query);
        List<Explanation.Table> tables = query.explanation().tables();
        if (!query.isModelled()
                || tables.size() != 1
                || query.dollarsAMonth() < WORTH_A_SUMMARY
                || query.query().paidRuns() / query.months() < FEWEST_RUNS_A_MONTH) {
            return Optional.empty();
        }
        return onlySelect(query)
                .flatMap(select -> Timeline.of(query, tables.get(0))
                        .filter(timeline -> timeline.daysRead() >= FEWEST_DAYS)
                        .flatMap(timeline -> Rollup.of(select, timeline.snapshot())
                                .map(rollup ->
                                        new Summary(rollup, select, query.site().engine()))
                                .flatMap(summary -> priced(repeats, timeline, summary))));
    }

    /** One that reads the table itself, and not through a view, a join or a sample. */
    private static Optional<Select> onlySelect(Case query) {
        Outline outline = new Outline(query.sql(), query.explanation().dialect());
        return outline.result()
                .filter(select ->
                        outline.selects().size() == 1 && select.items().size() == 1)
                .filter(select -> select.items().get(0).rest().isEmpty())
                .filter(select -> query.site()
                        .catalog()
                        .find(select.items().get(0).table())
                        .isPresent());
    }

    private static Optional<Proposal> priced(Repeats repeats, Timeline timeline, Summary summary) {
        Case query = repeats.subject();
        double rowsADay = summary.rowsADay(timeline.snapshot());
        int cells =
                1 + summary.rollup().keys().size() + summary.rollup().measures().size();
        double bytesARun = Math.max(rowsADay * cells * BYTES_A_CELL * timeline.daysRead(), (double)
                query.site().warehouse().minimumBytesOn(query.query().byDay().lastKey(), 1));
        double size = bytesARun / Math.max(1, timeline.read().bytesRead());
        if (size > LARGEST_SUMMARY) {
            return Optional.empty();
        }
        double refreshes = Math.max(1, Math.min(MOST_REFRESHES_A_DAY, repeats.paidRunsADay()));
        // The first build is spread over a year.
        double daysScanned = refreshes * DAYS_A_MONTH + timeline.days() / 12.0;
        double upkeep = daysScanned * timeline.bytesADay() * dollarsAByte(query);
        double kept = size + upkeep / query.dollarsAMonth();
        if (kept > MOST_KEPT || repeats.savingAMonth(kept) < WORTH_A_SUMMARY) {
            return Optional.empty();
        }
        String evidence = String.format(
                Locale.ROOT,
                "Each run reads about %s of rows. The saving assumes a summary of %s a day, and is net of $%,.2f a"
                        + " month to build it and to refresh its newest day %s a day.",
                Repeats.counted(timeline.daysRead(), "day"),
                Repeats.counted(rowsADay, "row"),
                upkeep,
                Repeats.counted(refreshes, "time"));
        String fix = (summary.isView()
                        ? "Keep a materialized view by day"
                        : "Keep a summary table by day, add each new day to it")
                + ", and have the query roll that up. Counts are then summed, and an average is a sum over a count.";
        return Optional.of(Proposal.of(
                        Proposal.Change.LAYOUT,
                        "It aggregates the same history again in every run.",
                        evidence,
                        fix,
                        kept)
                .withDdl(summary.ddl())
                .onTable(timeline.read().name())
                .estimated());
    }

    /** By the real bill of the SQL as it ran, so that it also holds where time is billed. */
    private static double dollarsAByte(Case query) {
        String ran = query.query().latestSql();
        Explanation model = ran.equals(query.sql()) ? query.explanation() : query.explain(ran);
        return query.query().costOfARun().dollars().doubleValue()
                / Math.max(1, model.costing().usage().bytesScanned());
    }
}
