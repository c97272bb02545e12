package dev.scanmeter.ledger;

import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;

/** What a day's runs added to which cells. A run that used the same as the last one in its cell shares that one's row. */
final class Charges {
    private static final int CELL = 0;
    private static final int SCANNED = 1;
    private static final int BILLED = 2;
    private static final int COST = 3;
    private static final int BLOCKS = 4;
    private static final int WORK = 5;
    private static final int MODELLED = 6;
    private static final long UNCHECKED = -1;
    private static final int BYTES_A_CELL = 600;

    private final Rows rows = new Rows(MODELLED + 1);
    private final List<Cell> cells = new ArrayList<>();
    private final Object2IntOpenHashMap<Cell> cellNumbers = new Object2IntOpenHashMap<>();
    private final IntArrayList latestRows = new IntArrayList();

    /** Returns a row that holds the two. */
    int add(Cell cell, Usage usage) {
        int number = cellNumbers.getOrDefault(cell, cells.size());
        if (number == cells.size()) {
            cells.add(cell);
            cellNumbers.put(cell, number);
            latestRows.add(newRow(number, usage));
        } else if (!holds(latestRows.getInt(number), usage)) {
            latestRows.set(number, newRow(number, usage));
        }
        return latestRows.getInt(number);
    }

    Cell cell(int row) {
        return cells.get((int) rows.get(row, CELL));
    }

    Usage usage(int row) {
        long modelled = rows.get(row, MODELLED);
        return new Usage(
                1,
                rows.get(row, SCANNED),
                rows.get(row, BILLED),
                new Money(rows.get(row, COST)),
                Rows.upper(rows.get(row, BLOCKS)),
                Rows.lower(rows.get(row, BLOCKS)),
                rows.get(row, WORK),
                modelled == UNCHECKED ? Usage.ModelCheck.NONE : new Usage.ModelCheck(rows.get(row, SCANNED), modelled));
    }

    long heapBytes() {
        return rows.heapBytes() + (long) cells.size() * BYTES_A_CELL;
    }

    private boolean holds(int row, Usage usage) {
        for (int column = SCANNED; column <= MODELLED; column++) {
            if (rows.get(row, column) != figure(usage, column)) {
                return false;
            }
        }
        return true;
    }

    private int newRow(int cell, Usage usage) {
        int row = rows.add();
        rows.set(row, CELL, cell);
        for (int column = SCANNED; column <= MODELLED; column++) {
            rows.set(row, column, figure(usage, column));
        }
        return row;
    }

    private static long figure(Usage usage, int column) {
        return switch (column) {
            case SCANNED -> usage.bytesScanned();
            case BILLED -> usage.bytesBilled();
            case COST -> usage.cost().nanos();
            case BLOCKS -> Rows.pair(usage.blocksRead(), usage.blocksTotal());
            case WORK -> usage.workMillis();
            default -> usage.check().isNone() ? UNCHECKED : usage.check().modelled();
        };
    }
}
