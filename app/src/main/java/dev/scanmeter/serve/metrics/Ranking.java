package dev.scanmeter.serve.metrics;

import dev.scanmeter.report.Sum;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Picks who gets a series of their own. Ties go by name, so that every instance picks the same. */
final class Ranking {
    private Ranking() {}

    static <K> List<K> costliest(Map<K, Sum> sums, int count, Comparator<K> byName) {
        return sums.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<K, Sum> entry) ->
                                entry.getValue().usage().cost())
                        .reversed()
                        .thenComparing(Map.Entry::getKey, byName))
                .limit(count)
                .map(Map.Entry::getKey)
                .toList();
    }
}
