package dev.scanmeter.cost;

import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import java.util.List;
import java.util.stream.IntStream;

/** Squeezes any number of blocks into one short row, in which even one block read among a million shows. */
final class BlockShares {
    private static final int STRETCHES = 72;

    private BlockShares() {}

    /** @param read for each of the tables, which are laid end to end */
    static List<Double> of(List<Snapshot> tables, List<Selection> read) {
        long blocks = tables.stream().mapToLong(Snapshot::blockCount).sum();
        int stretches = (int) Math.min(STRETCHES, blocks);
        return IntStream.range(0, stretches)
                .mapToObj(stretch -> {
                    long start = blocks * stretch / stretches;
                    long end = blocks * (stretch + 1) / stretches;
                    return (double) countBetween(start, end, tables, read) / (end - start);
                })
                .toList();
    }

    private static long countBetween(long start, long end, List<Snapshot> tables, List<Selection> read) {
        long count = 0;
        long offset = 0;
        for (int table = 0; table < tables.size(); table++) {
            Selection blocks = read.get(table);
            for (int range = 0; range < blocks.ranges(); range++) {
                count += Math.max(
                        0, Math.min(end, offset + blocks.end(range)) - Math.max(start, offset + blocks.start(range)));
            }
            offset += tables.get(table).blockCount();
        }
        return count;
    }
}
