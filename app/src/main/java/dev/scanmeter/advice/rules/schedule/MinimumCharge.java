package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Usage;
import java.util.Locale;
import java.util.Optional;

/** Many tiny queries, whose bill is mostly the engine's minimum. */
final class MinimumCharge implements QueryRule {
    private static final int BATCH = 10;
    private static final double MOST_READ = 0.5;
    private static final double NEARLY_ALL_AT_MINIMUM = 1.25;

    @Override
    public String id() {
        return "minimum-charge";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        Repeats repeats = new Repeats(query);
        boolean isRewritten = query.query()
                .samples()
                .filter(samples -> !samples.latest().sql().equals(query.sql()))
                .isPresent();
        Usage usage = isRewritten
                ? query.explanation().costing().usage()
                : query.query().total();
        double runs = isRewritten ? 1 : Math.max(1, query.query().paidRuns());
        long minimum = query.site()
                .warehouse()
                .minimumBytesOn(
                        query.query().byDay().lastKey(),
                        query.query().shape().tables().size());
        if (usage.bytesBilled() <= 0 || usage.bytesBilled() / runs > minimum * NEARLY_ALL_AT_MINIMUM) {
            return Optional.empty();
        }
        double read = (double) usage.bytesScanned() / usage.bytesBilled();
        double kept = Math.max(read, 1.0 / BATCH);
        if (read > MOST_READ || repeats.savingAMonth(kept) < Repeats.WORTH_A_CHANGE) {
            return Optional.empty();
        }
        String evidence = String.format(
                Locale.ROOT,
                "Each of its %s a day reads about %s and is billed at least %s."
                        + " The saving assumes that one query does the work of %d.",
                Repeats.counted(repeats.paidRunsADay(), "run"),
                Figures.bytes(Math.round(usage.bytesScanned() / runs)),
                Figures.bytes(minimum),
                BATCH);
        return Optional.of(Proposal.of(
                        Proposal.Change.SCHEDULE,
                        "Most of its bill is the minimum charge on many tiny queries.",
                        evidence,
                        "Ask for many rows in one query, poll less often, or keep the result in the application.",
                        kept)
                .estimated());
    }
}
