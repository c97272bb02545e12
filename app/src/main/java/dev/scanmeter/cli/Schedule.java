package dev.scanmeter.cli;

import dev.scanmeter.model.Run;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** When a replay sends each run, and what time the run then bears. */
interface Schedule {
    /** As fast as the brokers take them, with their own times. */
    Schedule AT_ONCE = run -> run;

    /** Waits until the run is due. Returns the same object if its time stays. */
    Run release(Run run);

    static Schedule shiftedBy(Duration shift) {
        return run -> run.finishedAt(run.finishedAt().plus(shift));
    }

    /** Each run finishes as it is sent. */
    default Schedule stampedNow() {
        return run -> release(run).finishedAt(Instant.now());
    }

    /** Keeps the gaps between the runs, divided by a speed. A run earlier than the one before it goes at once. */
    final class Paced implements Schedule {
        private final double speed;
        private @Nullable Instant firstRun;
        private long startNanos;

        Paced(double speed) {
            this.speed = speed;
        }

        @Override
        public Run release(Run run) {
            if (firstRun == null) {
                firstRun = run.finishedAt();
                startNanos = System.nanoTime();
            }
            long due = (long) (Duration.between(firstRun, run.finishedAt()).toMillis() * 1e6 / speed);
            for (long passed = System.nanoTime() - startNanos; passed < due; passed = System.nanoTime() - startNanos) {
                LockSupport.parkNanos(due - passed);
            }
            return run;
        }
    }
}
