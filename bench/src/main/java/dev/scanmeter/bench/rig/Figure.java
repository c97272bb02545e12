package dev.scanmeter.bench.rig;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;

/** Several measurements of one thing. */
public final class Figure {
    private final List<Double> values = new ArrayList<>();

    public static Figure of(int rounds, Callable<Double> measurement) throws Exception {
        Figure figure = new Figure();
        for (int round = 0; round < rounds; round++) {
            figure.add(measurement.call());
        }
        return figure;
    }

    /** Takes a reading of {@link System#nanoTime}. */
    public static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    public void add(double value) {
        values.add(value);
    }

    public double median() {
        return percentile(50);
    }

    /** By nearest rank: 0 gives the least, and 100 the greatest. */
    public double percentile(int percent) {
        Collections.sort(values);
        return values.get(Math.max(0, (int) Math.ceil(values.size() * percent / 100.0) - 1));
    }
}
