package dev.scanmeter.ledger;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;

import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/**
 * Merges two copies of one run. Each part takes the maximum under a total order, so the result does not depend on
 * the order or the number of the copies.
 */
final class Copies {
    private static final Comparator<CostedRun> BY_FIGURE = comparing(
                    (CostedRun run) -> run.profile().evidence())
            .thenComparing(run -> run.usage().cost())
            .thenComparingLong(run -> run.usage().bytesBilled())
            .thenComparingLong(run -> run.usage().bytesScanned())
            .thenComparingLong(run -> run.usage().blocksTotal())
            .thenComparingLong(run -> run.usage().blocksRead())
            .thenComparing(run -> run.profile().reason());
    private static final Comparator<CostedRun> BY_TIME =
            comparingLong(CostedRun::finishedAt).thenComparing(CostedRun::day);
    private static final Comparator<QueryShape> BY_DETAIL = comparing(QueryShape::understood)
            .thenComparing(QueryShape::pattern)
            .thenComparing(shape -> String.join("\n", shape.tables()));
    private static final Comparator<Attribution> BY_SOURCE =
            comparing(Attribution::source).thenComparing(Attribution::dashboard).thenComparing(Attribution::tile);

    private Copies() {}

    static CostedRun merge(CostedRun left, CostedRun right) {
        if (left.equals(right)) {
            return left;
        }
        CostedRun priced = max(left, right, BY_FIGURE);
        CostedRun latest = max(left, right, BY_TIME);
        Profile profile = new Profile(
                left.profile().warehouse(),
                merge(left.profile().attribution(), right.profile().attribution()),
                max(left.profile().shape(), right.profile().shape(), BY_DETAIL),
                priced.profile().evidence(),
                priced.profile().reason());
        return new CostedRun(
                left.id(),
                latest.finishedAt(),
                latest.day(),
                profile,
                priced.usage(),
                max(left.tie(), right.tie(), Tie.ORDER));
    }

    private static Attribution merge(Attribution left, Attribution right) {
        Attribution named = max(left, right, BY_SOURCE);
        Map<String, String> labels = new HashMap<>(left.labels());
        right.labels().forEach((key, value) -> labels.merge(key, value, Copies::known));
        return new Attribution(
                named.source(),
                named.dashboard(),
                named.tile(),
                known(left.user(), right.user()),
                known(left.project(), right.project()),
                labels);
    }

    /** Empty text sorts first, so any name beats none. */
    private static String known(String left, String right) {
        return max(left, right, Comparator.naturalOrder());
    }

    private static <T> T max(T left, T right, Comparator<T> order) {
        return order.compare(left, right) >= 0 ? left : right;
    }
}
