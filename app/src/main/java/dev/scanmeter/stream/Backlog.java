package dev.scanmeter.stream;

/**
 * Tells this instance's tasks whether runs are queueing. A commit ends the batches of all the tasks on a thread, so
 * they must agree: commit at once while keeping up, for quick alerts, and seldom while behind, for large batches.
 */
final class Backlog {
    private static final long LATE_MILLIS = 400;

    private volatile long lastSeenAt;

    void observe(long sentAt, long now) {
        if (now - sentAt > LATE_MILLIS && lastSeenAt != now) {
            lastSeenAt = now;
        }
    }

    /** Changes for as long as runs are being read long after they were sent. */
    long lastSeenAt() {
        return lastSeenAt;
    }
}
