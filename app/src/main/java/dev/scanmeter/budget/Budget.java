package dev.scanmeter.budget;

import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Period;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A limit on spend in each period.
 *
 * @param each the dimension whose every key has this limit to itself; null for one limit on the total
 * @param thresholds percentages of the limit, at each of which one alert is raised
 */
public record Budget(String name, @Nullable Dimension each, Period period, Money limit, List<Integer> thresholds) {
    public Budget {
        thresholds = thresholds.stream().distinct().sorted().toList();
    }
}
