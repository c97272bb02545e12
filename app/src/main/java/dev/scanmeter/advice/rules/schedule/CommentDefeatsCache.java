package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Engine;
import java.time.LocalDate;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;

/** A comment that differs in each run, where the result cache goes by the whole text. */
final class CommentDefeatsCache implements QueryRule {
    private static final int ASSUMED_LOADS_A_DAY = 24;

    @Override
    public String id() {
        return "comment-defeats-cache";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        Repeats repeats = new Repeats(query);
        if (query.site().engine() != Engine.BIGQUERY
                || query.dollarsAMonth() < Repeats.WORTH_A_CHANGE
                || query.query().freeRuns() > query.query().paidRuns()) {
            return Optional.empty();
        }
        return query.query()
                .samples()
                .flatMap(samples -> RunMarks.in(samples, query.explanation().dialect()))
                .filter(comment -> couldBeCached(repeats))
                .flatMap(comment -> priced(repeats)
                        .map(proposal -> proposal.blaming(comment).estimated()));
    }

    private static boolean couldBeCached(Repeats repeats) {
        return Stability.of(repeats.subject()) == Stability.LASTING
                && repeats.subject().query().shape().tables().stream()
                        .noneMatch(table -> table.endsWith("*") || table.contains("information_schema"))
                && repeats.askTheSame();
    }

    private static Optional<Proposal> priced(Repeats repeats) {
        NavigableSet<LocalDate> days = repeats.subject().query().byDay().navigableKeySet();
        Optional<Loads> loads = Loads.of(repeats.subject()).filter(known -> known.reachesAny(days));
        double atBest = repeats.shareKeptAt(
                day -> loads.map(known -> Math.max(1, known.on(day))).orElse(1.0));
        if (repeats.savingAMonth(atBest) < Repeats.WORTH_A_CHANGE) {
            return Optional.empty();
        }
        String basis = loads.map(known -> known.describe(days) + " The saving keeps a paid run for each change.")
                .orElse(String.format(
                        Locale.ROOT,
                        "How often its tables change is not known, so only runs beyond one an hour count as saved."
                                + " If they are loaded once a day, %.0f%% of the cost would go.",
                        Math.floor(100 * (1 - atBest))));
        return Optional.of(Proposal.of(
                Proposal.Change.SCHEDULE,
                "A comment that changes with each run keeps it out of the result cache.",
                "It pays for " + Repeats.counted(repeats.paidRunsADay(), "run")
                        + " a day, and BigQuery reuses a result only for the very same text. " + basis,
                "Move the run's id or time into a job label, which the cache ignores. Do not just delete the comment:"
                        + " it may be all that ties the query to its dashboard.",
                loads.isPresent() ? atBest : repeats.shareKeptAt(day -> ASSUMED_LOADS_A_DAY)));
    }
}
