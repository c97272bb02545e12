package dev.scanmeter.bench.rig;

import java.util.concurrent.Callable;

/** Times work in this process. */
public final class Stopwatch {
    /** Results end here, so that the compiler cannot leave the work out. */
    private static volatile int sink;

    private Stopwatch() {}

    /** Repeats the work for about so many milliseconds, and returns the mean time of one call in microseconds. */
    public static double microsEach(int millis, Callable<?> work) throws Exception {
        long start = System.nanoTime();
        long calls = 0;
        int results = sink;
        do {
            results += work.call().hashCode();
            calls++;
        } while (System.nanoTime() - start < millis * 1_000_000L);
        sink = results;
        return Figure.secondsSince(start) * 1e6 / calls;
    }
}
