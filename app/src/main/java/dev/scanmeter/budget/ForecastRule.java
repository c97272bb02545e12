package dev.scanmeter.budget;

import dev.scanmeter.model.Period;
import java.time.LocalDate;
import java.util.List;

/** Alerts when the open month is on course to pass a budget that it has not passed yet. */
record ForecastRule(Budget budget) implements Rule {
    private static final int DAYS_TO_TRUST = 3;
    /** A forecast wavers, so it must fall well under the limit before its alert is withdrawn. */
    private static final int CLEAR_PERCENT = 90;

    @Override
    public String name() {
        return budget.name() + "/forecast";
    }

    @Override
    public Scopes scopes() {
        return budget.scopes();
    }

    @Override
    public Period period() {
        return Period.DAY;
    }

    @Override
    public List<String> receivers() {
        return budget.receivers();
    }

    @Override
    public void review(String scope, LocalDate day, Review review) {
        LocalDate today = review.now().toLocalDate();
        if (!Forecast.daysUsed(today).contains(day)) {
            return;
        }
        Limit limit = budget.limitOf(scope);
        Forecast forecast = Forecast.of(each -> limit.unit().amountOf(review.usage(scope, each)), review.now());
        boolean overruns = limit.isReached(forecast.expected(), Subject.WHOLE)
                && !limit.isReached(forecast.spent(), Subject.WHOLE)
                && forecast.daysSeen() >= DAYS_TO_TRUST;
        if (overruns || !limit.isReached(forecast.expected(), CLEAR_PERCENT)) {
            Subject subject = new Subject(
                    AlertKind.FORECAST,
                    budget.name(),
                    scope,
                    Period.MONTH.nameAt(today),
                    Subject.WHOLE,
                    Period.MONTH.around(today),
                    scopes().runsOf(scope));
            review.judge(subject, limit.reading(forecast.expected(), ""), overruns);
        }
    }
}
