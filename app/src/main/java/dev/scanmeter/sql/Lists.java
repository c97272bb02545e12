package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** Lists here are short and walks are deep, so a stream would take most of the time and most of the stack. */
final class Lists {
    private Lists() {}

    static <T> boolean any(List<T> list, Predicate<T> test) {
        for (int at = 0; at < list.size(); at++) {
            if (test.test(list.get(at))) {
                return true;
            }
        }
        return false;
    }

    /** Immutable. */
    static <T, R> List<R> mapped(List<T> list, Function<T, R> change) {
        int size = list.size();
        return switch (size) {
            case 0 -> List.of();
            case 1 -> List.of(change.apply(list.get(0)));
            case 2 -> List.of(change.apply(list.get(0)), change.apply(list.get(1)));
            default -> {
                List<R> changed = new ArrayList<>(size);
                for (T each : list) {
                    changed.add(change.apply(each));
                }
                yield List.copyOf(changed);
            }
        };
    }
}
