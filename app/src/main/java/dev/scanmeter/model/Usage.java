package dev.scanmeter.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one run, or a sum of runs, used and cost. A correction has negative figures.
 *
 * @param blocksRead blocks not skipped, of the tables whose blocks are known
 * @param blocksTotal all the blocks of those tables
 * @param workMillis time on slots, processors or a cluster, where the log gives it
 */
public record Usage(
        long runs,
        long bytesScanned,
        long bytesBilled,
        Money cost,
        long blocksRead,
        long blocksTotal,
        long workMillis,
        ModelCheck check) {
    public static final Usage ZERO = ofCost(Money.ZERO);

    /** The bytes scanned by the runs that have both figures: as the warehouse reported them, and as modelled. */
    public record ModelCheck(long reported, long modelled) {
        public static final ModelCheck NONE = new ModelCheck(0, 0);

        public boolean isNone() {
            return reported == 0 && modelled == 0;
        }

        public static ModelCheck of(long reported, long modelled) {
            return reported == 0 && modelled == 0 ? NONE : new ModelCheck(reported, modelled);
        }
    }

    public Usage(long runs, long bytesScanned, long bytesBilled, Money cost, long blocksRead, long blocksTotal) {
        this(runs, bytesScanned, bytesBilled, cost, blocksRead, blocksTotal, 0, ModelCheck.NONE);
    }

    /** An amount that no run of its own stands for. */
    public static Usage ofCost(Money cost) {
        return new Usage(0, 0, 0, cost, 0, 0);
    }

    /** A running total. It stops at the largest {@code long} (8 EiB, or nine billion dollars), and never wraps round. */
    public static final class Sum {
        private long runs;
        private long scanned;
        private long billed;
        private long nanos;
        private long blocksRead;
        private long blocksTotal;
        private long workMillis;
        private long reported;
        private long modelled;

        public Sum add(Usage more) {
            runs = sum(runs, more.runs);
            scanned = sum(scanned, more.bytesScanned);
            billed = sum(billed, more.bytesBilled);
            nanos = sum(nanos, more.cost.nanos());
            blocksRead = sum(blocksRead, more.blocksRead);
            blocksTotal = sum(blocksTotal, more.blocksTotal);
            workMillis = sum(workMillis, more.workMillis);
            reported = sum(reported, more.check.reported);
            modelled = sum(modelled, more.check.modelled);
            return this;
        }

        public Usage total() {
            return new Usage(
                    runs,
                    scanned,
                    billed,
                    new Money(nanos),
                    blocksRead,
                    blocksTotal,
                    workMillis,
                    ModelCheck.of(reported, modelled));
        }
    }

    /** Stops where a {@link Sum} does. */
    public Usage plus(Usage other) {
        return new Sum().add(this).add(other).total();
    }

    public Usage negated() {
        return new Usage(
                -runs,
                -bytesScanned,
                -bytesBilled,
                new Money(-cost.nanos()),
                -blocksRead,
                -blocksTotal,
                -workMillis,
                new ModelCheck(-check.reported, -check.modelled));
    }

    public Usage with(long work, ModelCheck checked) {
        return new Usage(runs, bytesScanned, bytesBilled, cost, blocksRead, blocksTotal, work, checked);
    }

    /** Spelled out, since every run is compared, deeper in the stack than a record's own method is inlined. */
    @Override
    public boolean equals(@Nullable Object object) {
        return this == object
                || (object instanceof Usage other
                        && bytesScanned == other.bytesScanned
                        && runs == other.runs
                        && bytesBilled == other.bytesBilled
                        && blocksRead == other.blocksRead
                        && blocksTotal == other.blocksTotal
                        && workMillis == other.workMillis
                        && cost.nanos() == other.cost.nanos()
                        && check.reported == other.check.reported
                        && check.modelled == other.check.modelled);
    }

    @Override
    public int hashCode() {
        return Objects.hash(runs, bytesScanned, cost);
    }

    private static long sum(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) >= 0) {
            return sum;
        }
        return left < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
    }
}
