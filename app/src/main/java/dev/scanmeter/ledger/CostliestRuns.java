package dev.scanmeter.ledger;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** The costliest runs of one day. Ties go to the earlier run, so that a steady tile does not churn the list. */
public final class CostliestRuns {
    public static final int LIMIT = 50;
    private static final Comparator<CostedRun> COSTLIEST_FIRST = Comparator.comparingLong(
                    (CostedRun run) -> -run.usage().cost().nanos())
            .thenComparingLong(CostedRun::finishedAt)
            .thenComparing(CostedRun::id)
            .thenComparing(run -> run.profile().warehouse());

    private final TreeSet<CostedRun> runs = new TreeSet<>(COSTLIEST_FIRST);

    void offer(CostedRun run) {
        if (runs.size() < LIMIT || COSTLIEST_FIRST.compare(run, runs.last()) < 0) {
            runs.add(run);
            if (runs.size() > LIMIT) {
                runs.pollLast();
            }
        }
    }

    void remove(CostedRun run) {
        runs.removeIf(run::isSameRun);
    }

    List<CostedRun> runs() {
        return List.copyOf(runs);
    }
}
