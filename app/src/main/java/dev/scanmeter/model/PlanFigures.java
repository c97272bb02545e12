package dev.scanmeter.model;

import static java.util.Comparator.comparingDouble;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;

/**
 * What logs say of how runs were carried out. A figure that no log gave is zero.
 *
 * @param spilledBytes all that did not fit in memory
 * @param remoteBytes the part of it that did not fit on the local disks either
 */
public record PlanFigures(long spilledBytes, long remoteBytes, Join join, Estimate estimate, Load load) {
    public static final PlanFigures NONE = new PlanFigures(0, 0, Join.NONE, Estimate.NONE, Load.NONE);

    /** Joins and estimates with fewer rows are not worth recording. */
    public static final long MANY_ROWS = 100_000;

    /** The figures' names in stored formats, in the order of {@link #numbers}. */
    public static final List<String> NAMES = List.of(
            "spilled_bytes",
            "remote_spilled_bytes",
            "join_rows_in",
            "join_rows_out",
            "expected_rows",
            "actual_rows",
            "size",
            "load_percent",
            "queued_ms",
            "run_ms",
            "scanned_bytes");

    /** The rows that went into a join, from all its sides, and those that came out. */
    public record Join(long rowsIn, long rowsOut) {
        public static final Join NONE = new Join(0, 0);

        private static final Comparator<Join> ORDER =
                comparingDouble(Join::growth).thenComparingLong(Join::rowsOut).thenComparingLong(Join::rowsIn);

        public double growth() {
            return (double) rowsOut / Math.max(1, rowsIn);
        }
    }

    /** The rows that the planner expected of a step, and those that it gave. */
    public record Estimate(long expected, long actual) {
        public static final Estimate NONE = new Estimate(0, 0);

        private static final Comparator<Estimate> ORDER = comparingDouble(Estimate::error)
                .thenComparingLong(Estimate::actual)
                .thenComparingLong(Estimate::expected);

        /** How many times the one is the other. */
        public double error() {
            return (double) Math.max(expected, actual) / Math.max(1, Math.min(expected, actual));
        }
    }

    /**
     * How hard a cluster was worked.
     *
     * @param percent the part of the cluster that the run used
     */
    public record Load(ComputeSize size, long percent, long queuedMillis, long runMillis, long bytesScanned) {
        public static final Load NONE = new Load(ComputeSize.UNKNOWN, 0, 0, 0, 0);

        private Load worst(Load other) {
            return new Load(
                    size.compareTo(other.size) <= 0 ? size : other.size,
                    Math.max(percent, other.percent),
                    Math.max(queuedMillis, other.queuedMillis),
                    Math.max(runMillis, other.runMillis),
                    Math.max(bytesScanned, other.bytesScanned));
        }
    }

    /** Asks for each of {@link #NAMES} once, in order. */
    public static PlanFigures of(ToLongFunction<String> figure) {
        PrimitiveIterator.OfLong next =
                Arrays.stream(NAMES.stream().mapToLong(figure).toArray()).iterator();
        return new PlanFigures(
                next.nextLong(),
                next.nextLong(),
                new Join(next.nextLong(), next.nextLong()),
                new Estimate(next.nextLong(), next.nextLong()),
                new Load(
                        ComputeSize.ofStep(next.nextLong()),
                        next.nextLong(),
                        next.nextLong(),
                        next.nextLong(),
                        next.nextLong()));
    }

    public List<Long> numbers() {
        return List.of(
                spilledBytes,
                remoteBytes,
                join.rowsIn(),
                join.rowsOut(),
                estimate.expected(),
                estimate.actual(),
                (long) load.size().step(),
                load.percent(),
                load.queuedMillis(),
                load.runMillis(),
                load.bytesScanned());
    }

    /** The worst of each figure, and the smallest cluster. Neither order nor repeats change the result. */
    @SuppressWarnings("ReferenceEquality") // Most runs have NONE itself.
    public PlanFigures worst(PlanFigures other) {
        if (other == this) {
            return this;
        }
        return new PlanFigures(
                Math.max(spilledBytes, other.spilledBytes),
                Math.max(remoteBytes, other.remoteBytes),
                BinaryOperator.maxBy(Join.ORDER).apply(join, other.join),
                BinaryOperator.maxBy(Estimate.ORDER).apply(estimate, other.estimate),
                load.worst(other.load));
    }

    /** With what the run's other fields say of its work on a cluster. */
    public PlanFigures on(ComputeSize size, long runMillis, long bytesScanned) {
        return new PlanFigures(
                spilledBytes,
                remoteBytes,
                join,
                estimate,
                new Load(size, load.percent(), load.queuedMillis(), runMillis, bytesScanned));
    }

    /** Whether other figures would add nothing to these. Most runs have {@link #NONE} itself. */
    @SuppressWarnings("ReferenceEquality")
    public boolean covers(PlanFigures other) {
        return other == NONE || worst(other).equals(this);
    }
}
