package dev.scanmeter.model;

/**
 * What one run, or a sum of runs, used and cost. A correction has negative figures.
 *
 * @param blocksRead blocks not skipped, of the tables whose blocks are known
 * @param blocksTotal all the blocks of those tables
 */
public record Usage(long runs, long bytesScanned, long bytesBilled, Money cost, long blocksRead, long blocksTotal) {
    public static final Usage ZERO = new Usage(0, 0, 0, Money.ZERO, 0, 0);

    /** A sum stops at the largest {@code long} (8 EiB, or nine billion dollars); it never wraps round. */
    public Usage plus(Usage other) {
        return new Usage(
                sum(runs, other.runs),
                sum(bytesScanned, other.bytesScanned),
                sum(bytesBilled, other.bytesBilled),
                new Money(sum(cost.nanos(), other.cost.nanos())),
                sum(blocksRead, other.blocksRead),
                sum(blocksTotal, other.blocksTotal));
    }

    public Usage negated() {
        return new Usage(-runs, -bytesScanned, -bytesBilled, new Money(-cost.nanos()), -blocksRead, -blocksTotal);
    }

    private static long sum(long left, long right) {
        long sum = left + right;
        if (((left ^ sum) & (right ^ sum)) >= 0) {
            return sum;
        }
        return left < 0 ? -Long.MAX_VALUE : Long.MAX_VALUE;
    }
}
