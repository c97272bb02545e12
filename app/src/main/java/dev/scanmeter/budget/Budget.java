package dev.scanmeter.budget;

import dev.scanmeter.model.Period;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A limit on each scope's spend in each period.
 *
 * @param overrides other limits, in the same unit, by scope
 * @param thresholds percentages of the limit, highest first, at each of which one alert is raised
 * @param forecast whether to alert when a month is on course to pass the limit
 */
public record Budget(
        String name,
        Scopes scopes,
        Period period,
        Limit limit,
        Map<String, Limit> overrides,
        List<Integer> thresholds,
        boolean forecast,
        List<String> receivers)
        implements Rule {

    public Budget {
        overrides = Collections.unmodifiableMap(new TreeMap<>(overrides));
        thresholds =
                thresholds.stream().distinct().sorted(Comparator.reverseOrder()).toList();
        receivers = List.copyOf(receivers);
    }

    public Limit limitOf(String scope) {
        return overrides.getOrDefault(scope, limit);
    }

    /** Most accounts stay under the lowest threshold, where no alert can stand. */
    @Override
    public boolean isMovedBy(String scope, Usage before, Usage after) {
        Limit own = limitOf(scope);
        long most = Math.max(own.unit().amountOf(before), own.unit().amountOf(after));
        return !thresholds.isEmpty() && own.isReached(most, thresholds.get(thresholds.size() - 1));
    }

    /** Only the highest threshold reached notifies, so several passed at once make one message. */
    @Override
    public void review(String scope, LocalDate firstDay, Review review) {
        Limit own = limitOf(scope);
        long used = own.unit().amountOf(review.usage(scope, firstDay));
        Reading reading = own.reading(used, "");
        boolean higherReached = false;
        for (int threshold : thresholds) {
            Subject subject = review.subject(AlertKind.BUDGET, scope, firstDay, threshold);
            if (higherReached) {
                review.alerts().raise(subject, reading, List.of(), review.now().toInstant());
            } else {
                higherReached = own.isReached(used, threshold);
                review.judge(subject, reading, higherReached);
            }
        }
    }
}
