package dev.scanmeter.ledger;

import static dev.scanmeter.ledger.Rows.lower;
import static dev.scanmeter.ledger.Rows.pair;
import static dev.scanmeter.ledger.Rows.upper;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs counted on one UTC day, packed into rows of longs behind an open-addressing index. */
final class CountedDay {
    private static final int HIGH = 0;
    private static final int LOW = 1;
    private static final int CHARGE_AND_TIME = 2;

    private static final int BYTES_A_TIE = 200;
    private static final int BYTES_WHEN_EMPTY = 1024;

    private final long midnight;
    private final Rows runs = new Rows(CHARGE_AND_TIME + 1);
    private final Charges charges = new Charges();
    private final Map<RunHash, Tie> ties = new HashMap<>();
    private IntArrayList unsaved = new IntArrayList();

    /** Part of a run's hash, paired with its row's number plus one. Zero is a free slot. At most three quarters full. */
    private long[] slots = new long[16];

    CountedDay(long epochDay) {
        midnight = epochDay * CostedRun.MILLIS_A_DAY;
    }

    @Nullable
    CountedRun get(RunHash hash) {
        long entry = slots[slotOf(hash)];
        return entry == 0 ? null : runIn(lower(entry) - 1);
    }

    /** Takes a run that the archive does not have yet. */
    void add(CountedRun run) {
        unsaved.add(put(run));
    }

    /** Takes a run from the archive. */
    void restore(CountedRun run) {
        put(run);
    }

    boolean isSaved() {
        return unsaved.isEmpty();
    }

    /** The runs added since the last call. Read them before the next is added. */
    Stream<CountedRun> takeUnsaved() {
        IntArrayList rows = unsaved;
        unsaved = new IntArrayList();
        return rows.intStream().mapToObj(this::runIn);
    }

    long heapBytes() {
        return BYTES_WHEN_EMPTY
                + runs.heapBytes()
                + (long) Long.BYTES * slots.length
                + charges.heapBytes()
                + (long) ties.size() * BYTES_A_TIE;
    }

    private CountedRun runIn(int row) {
        RunHash hash = new RunHash(runs.get(row, HIGH), runs.get(row, LOW));
        long chargeAndTime = runs.get(row, CHARGE_AND_TIME);
        return new CountedRun(
                hash,
                midnight + lower(chargeAndTime),
                charges.cell(upper(chargeAndTime)),
                charges.usage(upper(chargeAndTime)),
                ties.isEmpty() ? Tie.NONE : ties.getOrDefault(hash, Tie.NONE));
    }

    /** Returns the run's row. */
    private int put(CountedRun run) {
        if (4L * (runs.size() + 1) > 3L * slots.length) {
            growIndex();
        }
        RunHash hash = run.hash();
        int slot = slotOf(hash);
        if (slots[slot] == 0) {
            slots[slot] = pair(tagOf(hash), runs.add() + 1L);
        }
        int row = lower(slots[slot]) - 1;
        runs.set(row, HIGH, hash.high());
        runs.set(row, LOW, hash.low());
        runs.set(row, CHARGE_AND_TIME, pair(charges.add(run.cell(), run.usage()), run.finishedAt() - midnight));
        if (!run.tie().isNone()) {
            ties.put(hash, run.tie());
        }
        return row;
    }

    /** The slot that holds the run, or else the free one in which it belongs. */
    private int slotOf(RunHash hash) {
        int tag = tagOf(hash);
        int mask = slots.length - 1;
        int slot = tag & mask;
        while (slots[slot] != 0 && (upper(slots[slot]) != tag || !holds(lower(slots[slot]) - 1, hash))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean holds(int row, RunHash hash) {
        return runs.get(row, LOW) == hash.low() && runs.get(row, HIGH) == hash.high();
    }

    private void growIndex() {
        long[] larger = new long[2 * slots.length];
        int mask = larger.length - 1;
        for (long entry : slots) {
            if (entry != 0) {
                int slot = upper(entry) & mask;
                while (larger[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                larger[slot] = entry;
            }
        }
        slots = larger;
    }

    private static int tagOf(RunHash hash) {
        return (int) hash.low() & Integer.MAX_VALUE;
    }
}
