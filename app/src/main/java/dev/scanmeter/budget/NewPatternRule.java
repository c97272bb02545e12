package dev.scanmeter.budget;

import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Period;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Alerts when a query pattern reaches a limit within a day, on the day that it first ran or the next. It is new if it
 * did not run in the five weeks before, while others did: on the monitor's own first days, nothing is new.
 */
public record NewPatternRule(String name, Scopes scopes, Limit limit, List<String> receivers) implements Rule {
    private static final int RECENT_DAYS = 35;

    public NewPatternRule {
        receivers = List.copyOf(receivers);
    }

    @Override
    public Period period() {
        return Period.DAY;
    }

    /** An earlier day that comes late can show that the pattern was not new. */
    @Override
    public void review(String pattern, LocalDate changed, Review review) {
        if (pattern.equals(Dimension.NONE)) {
            return;
        }
        judge(pattern, changed, review);
        LocalDate today = review.now().toLocalDate();
        for (int later = 1; later <= RECENT_DAYS && !changed.plusDays(later).isAfter(today); later++) {
            if (isCostly(pattern, changed.plusDays(later), review)) {
                judge(pattern, changed.plusDays(later), review);
            }
        }
    }

    private void judge(String pattern, LocalDate day, Review review) {
        boolean reached = isCostly(pattern, day, review)
                && !isCostly(pattern, day.minusDays(1), review)
                && !ranBeforeYesterday(pattern, day, review)
                && ranBeforeYesterday(Review.ALL_SCOPES, day, review);
        review.judge(
                review.subject(AlertKind.NEW_PATTERN, pattern, day, Subject.WHOLE),
                limit.reading(limit.unit().amountOf(review.usage(pattern, day)), ""),
                reached);
    }

    private boolean isCostly(String pattern, LocalDate day, Review review) {
        return limit.isReached(limit.unit().amountOf(review.usage(pattern, day)), Subject.WHOLE);
    }

    private static boolean ranBeforeYesterday(String scope, LocalDate day, Review review) {
        return IntStream.rangeClosed(2, RECENT_DAYS)
                .anyMatch(earlier -> review.usage(scope, day.minusDays(earlier)).runs() > 0);
    }
}
