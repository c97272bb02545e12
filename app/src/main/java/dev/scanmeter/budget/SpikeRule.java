package dev.scanmeter.budget;

import dev.scanmeter.model.Period;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Alerts when a scope's day costs several times its usual day: the median of those among the last fourteen on which
 * it ran. Leaving idle days out keeps a weekday dashboard from spiking every Monday.
 *
 * @param floor no day under this is a spike
 */
public record SpikeRule(String name, Scopes scopes, double times, Limit floor, List<String> receivers) implements Rule {
    private static final int RECENT_DAYS = 14;
    private static final int DAYS_TO_TRUST = 3;

    public SpikeRule {
        receivers = List.copyOf(receivers);
    }

    @Override
    public Period period() {
        return Period.DAY;
    }

    /** A day that comes late also changes what was usual on the days after it. */
    @Override
    public void review(String scope, LocalDate changed, Review review) {
        judge(scope, changed, review);
        for (int later = 1; later <= RECENT_DAYS; later++) {
            if (review.usage(scope, changed.plusDays(later)).runs() > 0) {
                judge(scope, changed.plusDays(later), review);
            }
        }
    }

    private void judge(String scope, LocalDate day, Review review) {
        long[] recent = IntStream.rangeClosed(1, RECENT_DAYS)
                .mapToObj(earlier -> review.usage(scope, day.minusDays(earlier)))
                .filter(usage -> usage.runs() > 0)
                .mapToLong(this::amountOf)
                .sorted()
                .toArray();
        if (recent.length >= DAYS_TO_TRUST) {
            long limit = Math.max(floor.amount(), (long) (times * recent[recent.length / 2]));
            long used = amountOf(review.usage(scope, day));
            review.judge(
                    review.subject(AlertKind.SPIKE, scope, day, Subject.WHOLE),
                    new Reading(floor.unit(), used, limit, ""),
                    used >= limit);
        }
    }

    private long amountOf(Usage usage) {
        return floor.unit().amountOf(usage);
    }
}
