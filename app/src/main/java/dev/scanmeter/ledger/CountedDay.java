package dev.scanmeter.ledger;

import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs counted on one UTC day, packed into pages of longs behind an open-addressing index. */
final class CountedDay {
    private static final int HIGH = 0;
    private static final int LOW = 1;
    private static final int CELL_AND_TIME = 2;
    private static final int SCANNED = 3;
    private static final int BILLED = 4;
    private static final int COST = 5;
    private static final int BLOCKS = 6;
    private static final int WORK = 7;
    private static final int MODELLED = 8;
    private static final int WIDTH = 9;
    private static final int ROWS_A_PAGE = 128;
    private static final long UNCHECKED = -1;

    private static final int BYTES_A_RUN = 100;
    private static final int BYTES_A_CELL = 600;
    private static final int BYTES_A_TIE = 200;
    private static final int BYTES_WHEN_EMPTY = 1024 + ROWS_A_PAGE * WIDTH * Long.BYTES;

    private final long midnight;
    private final List<long[]> pages = new ArrayList<>();
    private final List<Cell> cells = new ArrayList<>();
    private final Object2IntOpenHashMap<Cell> cellNumbers = new Object2IntOpenHashMap<>();
    private final Map<RunHash, Tie> ties = new HashMap<>();
    private IntArrayList unsaved = new IntArrayList();
    private int size;

    /** Part of a run's hash, paired with its row's number plus one. Zero is a free slot. Never more than half full. */
    private long[] slots = new long[16];

    CountedDay(long epochDay) {
        midnight = epochDay * CostedRun.MILLIS_A_DAY;
        cellNumbers.defaultReturnValue(-1);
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
                + (long) size * BYTES_A_RUN
                + (long) cells.size() * BYTES_A_CELL
                + (long) ties.size() * BYTES_A_TIE;
    }

    private CountedRun runIn(int row) {
        long[] page = pages.get(row / ROWS_A_PAGE);
        int at = row % ROWS_A_PAGE * WIDTH;
        RunHash hash = new RunHash(page[at + HIGH], page[at + LOW]);
        long modelled = page[at + MODELLED];
        Usage usage = new Usage(
                1,
                page[at + SCANNED],
                page[at + BILLED],
                new Money(page[at + COST]),
                upper(page[at + BLOCKS]),
                lower(page[at + BLOCKS]),
                page[at + WORK],
                modelled == UNCHECKED ? Usage.ModelCheck.NONE : new Usage.ModelCheck(page[at + SCANNED], modelled));
        return new CountedRun(
                hash,
                midnight + lower(page[at + CELL_AND_TIME]),
                cells.get(upper(page[at + CELL_AND_TIME])),
                usage,
                ties.isEmpty() ? Tie.NONE : ties.getOrDefault(hash, Tie.NONE));
    }

    /** Returns the run's row. */
    private int put(CountedRun run) {
        int row = rowFor(run.hash());
        if (!run.tie().isNone()) {
            ties.put(run.hash(), run.tie());
        }
        long[] page = pages.get(row / ROWS_A_PAGE);
        int at = row % ROWS_A_PAGE * WIDTH;
        Usage usage = run.usage();
        page[at + HIGH] = run.hash().high();
        page[at + LOW] = run.hash().low();
        page[at + CELL_AND_TIME] = pair(numberOf(run.cell()), run.finishedAt() - midnight);
        page[at + SCANNED] = usage.bytesScanned();
        page[at + BILLED] = usage.bytesBilled();
        page[at + COST] = usage.cost().nanos();
        page[at + BLOCKS] = pair(usage.blocksRead(), usage.blocksTotal());
        page[at + WORK] = usage.workMillis();
        page[at + MODELLED] = usage.check().isNone() ? UNCHECKED : usage.check().modelled();
        return row;
    }

    private int rowFor(RunHash hash) {
        if (2 * (size + 1) > slots.length) {
            growIndex();
        }
        int slot = slotOf(hash);
        if (slots[slot] == 0) {
            if (size % ROWS_A_PAGE == 0) {
                pages.add(new long[ROWS_A_PAGE * WIDTH]);
            }
            slots[slot] = pair(tagOf(hash), ++size);
        }
        return lower(slots[slot]) - 1;
    }

    private int numberOf(Cell cell) {
        int number = cellNumbers.getInt(cell);
        if (number < 0) {
            number = cells.size();
            cells.add(cell);
            cellNumbers.put(cell, number);
        }
        return number;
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
        long[] page = pages.get(row / ROWS_A_PAGE);
        int at = row % ROWS_A_PAGE * WIDTH;
        return page[at + LOW] == hash.low() && page[at + HIGH] == hash.high();
    }

    private void growIndex() {
        long[] larger = new long[2 * slots.length];
        int mask = larger.length - 1;
        for (long entry : slots) {
            int slot = upper(entry) & mask;
            while (entry != 0 && larger[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            larger[slot] |= entry;
        }
        slots = larger;
    }

    private static int tagOf(RunHash hash) {
        return (int) hash.low() & Integer.MAX_VALUE;
    }

    private static long pair(long upper, long lower) {
        return Math.min(upper, Integer.MAX_VALUE) << Integer.SIZE | Math.min(lower, Integer.MAX_VALUE);
    }

    private static int upper(long pair) {
        return (int) (pair >>> Integer.SIZE);
    }

    private static int lower(long pair) {
        return (int) pair;
    }
}
