package dev.scanmeter.stream;

/**
 * Tells this instance's tasks whether runs are queueing. A commit ends the batches of all the tasks on a thread, so
 * they must agree: commit at once while keeping up, for quick alerts, and seldom while behind, for large batches.
 */
final class Backlog {
    private static final long MANY_RUNS = 5_000;
    private static final long LASTS_MILLIS = 200;

    private volatile long seenAt;

    void observe(long runsWaiting, long now) {
        if (runsWaiting > MANY_RUNS) {
            notice(now);
        }
    }

    void notice(long now) {
        if (seenAt < now) {
            seenAt = now;
        }
    }

    boolean isPresent(long now) {
        return now - seenAt < LASTS_MILLIS;
    }
}
