package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Explanation;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs between which the data that they read did not change. */
final class RefreshTooOften implements QueryRule {
    private static final double MOST_KEPT = 0.4;
    private static final int DAYS_FOR_LATE_ROWS = 3;

    @Override
    public String id() {
        return "refresh-too-often";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        Repeats repeats = new Repeats(query);
        if (!query.isModelled() || query.dollarsAMonth() < Repeats.WORTH_A_CHANGE) {
            return Optional.empty();
        }
        Stability stability = Stability.of(query);
        if (stability == Stability.NONE || !repeats.askTheSame()) {
            return Optional.empty();
        }
        // A mended cache spares the same runs, and they must not be saved twice.
        if (new CommentDefeatsCache()
                .review(query)
                .filter(cached -> cached.shareKept() < 1)
                .isPresent()) {
            return Optional.empty();
        }
        return Stream.concat(betweenLoads(repeats, stability).stream(), ofClosedPartitions(repeats).stream())
                .filter(proposal -> proposal.shareKept() <= MOST_KEPT
                        && repeats.savingAMonth(proposal.shareKept()) >= Repeats.WORTH_A_CHANGE)
                .min(Comparator.comparingDouble(Proposal::shareKept))
                .map(Proposal::estimated);
    }

    private static Optional<Proposal> betweenLoads(Repeats repeats, Stability stability) {
        int atMidnight = stability == Stability.FOR_A_DAY ? 1 : 0;
        return Loads.of(repeats.subject())
                .map(loads -> Proposal.of(
                        Proposal.Change.SCHEDULE,
                        "It runs far more often than its tables change.",
                        rate(repeats)
                                + loads.describe(
                                        repeats.subject().query().byDay().navigableKeySet())
                                + " The saving keeps a run for each change, and at least one a day.",
                        "Refresh it after each load, and let the dashboard keep the result in between.",
                        repeats.shareKeptAt(day -> Math.max(1, loads.on(day) + atMidnight))));
    }

    private static Optional<Proposal> ofClosedPartitions(Repeats repeats) {
        Case query = repeats.subject();
        Instant newest = Instant.MIN;
        for (Explanation.Table table : query.explanation().tables()) {
            Optional<Instant> end = Timeline.of(query, table).flatMap(Timeline::endOfReading);
            if (end.isEmpty()) {
                return Optional.empty();
            }
            newest = end.get().isAfter(newest) ? end.get() : newest;
        }
        LocalDate end = LocalDate.ofInstant(newest, ZoneOffset.UTC);
        LocalDate closed = end.plusDays(DAYS_FOR_LATE_ROWS);
        return Optional.of(Proposal.of(
                Proposal.Change.SCHEDULE,
                "It keeps reading past partitions, which no longer get new rows.",
                rate(repeats) + "All that it reads is from before " + end
                        + ". The saving keeps one run a day, and assumes that old rows are not corrected more often.",
                "Refresh it once a day at most, and let the dashboard keep the result in between.",
                repeats.shareKeptAt(day -> day.isBefore(closed) ? Double.POSITIVE_INFINITY : 1)));
    }

    private static String rate(Repeats repeats) {
        return "It pays for " + Repeats.counted(repeats.paidRunsADay(), "run") + " a day. ";
    }
}
