package dev.scanmeter.catalog;

import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.CsvRow;
import dev.scanmeter.files.CsvTable;
import dev.scanmeter.files.Names;
import dev.scanmeter.files.Numbers;
import dev.scanmeter.files.Times;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Layout;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What each column of a blocks CSV holds. Whatever is wrong with a header or a row is a {@link BadValueException}. */
final class BlockColumns {
    private static final String BYTES = "bytes_";
    private static final String MIN = "min_";
    private static final String MAX = "max_";
    private static final Pattern DATE_NAME = Pattern.compile(".*date|(.*_)?(day|dt|ds)");
    /** The years 2009 to 2064, counted from 1900. */
    private static final Pattern SPREADSHEET_DAY = Pattern.compile("[45]\\d{4}");

    private static final Pattern ISO_DATE_FIRST = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern NUMBER_WITH_MARKS =
            Pattern.compile("-?\\d[\\d.]*[,\\u00A0\\u202F][\\d.,\\u00A0\\u202F]*\\d");

    private final List<String> keys;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> bytes = new ArrayList<>();
    private final Map<String, Integer> minimums;
    private final Map<String, Integer> maximums;
    private final int partition;
    private final boolean partitionedByDate;
    private final int id;
    private final int rows;

    /** Each distinct cell of the partition column is checked and respelled only once. */
    private final Map<String, Value> partitions = new HashMap<>();

    BlockColumns(CsvTable table, Layout layout) {
        keys = table.keys();
        for (int column = 0; column < keys.size(); column++) {
            if (keys.get(column).startsWith(BYTES)) {
                names.add(nameAfter(BYTES, table, column));
                bytes.add(column);
            }
        }
        id = only("block_id");
        rows = only("rows");
        partition = layout.partitioning().map(this::partitionColumn).orElse(-1);
        partitionedByDate = layout.partitioning()
                .filter(key -> DATE_NAME.matcher(key.column()).matches())
                .isPresent();
        minimums = bounds(MIN, table);
        maximums = bounds(MAX, table);
        for (String name : names) {
            if (minimums.containsKey(name) != maximums.containsKey(name)) {
                throw new BadValueException("the header needs both min_" + name + " and max_" + name + ", or neither");
            }
        }
    }

    static boolean isHeader(List<String> keys) {
        return keys.contains("rows") && keys.stream().anyMatch(key -> key.startsWith(BYTES));
    }

    /** The columns of the table that the file describes. */
    List<String> names() {
        return names;
    }

    boolean hasId(CsvRow.Cells row) {
        return !row.get(id).isEmpty();
    }

    /** Whether each figure that the row gives is among these: the rows first, then the bytes of each column. */
    boolean givesOnly(long[] figures, CsvRow.Cells row) {
        return IntStream.range(0, figures.length).allMatch(figure -> {
            int column = figure == 0 ? rows : bytes.get(figure - 1);
            return row.get(column).isEmpty() || count(row, column) == figures[figure];
        });
    }

    Block block(CsvRow.Cells row) {
        Map<String, Block.Bounds> bounds = new HashMap<>();
        minimums.forEach((name, min) -> {
            int max = maximums.getOrDefault(name, -1);
            if (!row.get(min).isEmpty() && !row.get(max).isEmpty()) {
                bounds.put(name, new Block.Bounds(value(row, min), value(row, max)));
            }
        });
        Long[] sizes = new Long[bytes.size()];
        for (int at = 0; at < sizes.length; at++) {
            sizes[at] = count(row, bytes.get(at));
        }
        Value key =
                partition < 0 ? Value.NULL : partitions.computeIfAbsent(row.get(partition), unseen -> partitionOf(row));
        return new Block(key, row.get(id), count(row, rows), List.of(sizes), bounds);
    }

    private Value partitionOf(CsvRow.Cells row) {
        String cell = row.get(partition);
        if (cell.isEmpty()) {
            throw new BadValueException("is empty; write __NULL__ for the null partition").in(keys.get(partition));
        }
        if (partitionedByDate && SPREADSHEET_DAY.matcher(cell).matches()) {
            throw BadValueException.of(cell, "looks like a spreadsheet's day number; write the date like 2026-10-31")
                    .in(keys.get(partition));
        }
        return value(row, partition);
    }

    private long count(CsvRow.Cells row, int column) {
        try {
            return Numbers.count(row.get(column), Long.MAX_VALUE);
        } catch (BadValueException e) {
            throw e.in(keys.get(column));
        }
    }

    private Value value(CsvRow.Cells row, int column) {
        try {
            return Value.ofCell(respelled(row.get(column)));
        } catch (BadValueException e) {
            throw e.in(keys.get(column));
        }
    }

    /** A spreadsheet's dates and numbers, as SQL spells them. Left as text, they would skip no blocks, or wrong ones. */
    private static String respelled(String cell) {
        if (Numbers.isDigits(cell) || ISO_DATE_FIRST.matcher(cell).lookingAt()) {
            return cell;
        }
        if (Times.looksLikeDate(cell)) {
            Instant time = Times.instant(cell, ZoneOffset.UTC);
            return cell.contains(":")
                    ? time.toString()
                    : LocalDate.ofInstant(time, ZoneOffset.UTC).toString();
        }
        return NUMBER_WITH_MARKS.matcher(cell).matches() ? Numbers.decimal(cell).toPlainString() : cell;
    }

    private int partitionColumn(Layout.Partitioning partitioning) {
        int generic = only("partition");
        int column = generic >= 0 ? generic : only(Names.key(partitioning.column()));
        if (column < 0) {
            throw new BadValueException(
                    "the table is partitioned, but the header has neither " + partitioning.column() + " nor partition");
        }
        return column;
    }

    private int only(String key) {
        if (keys.indexOf(key) != keys.lastIndexOf(key)) {
            throw new BadValueException("the header has " + key + " twice");
        }
        return keys.indexOf(key);
    }

    private Map<String, Integer> bounds(String prefix, CsvTable table) {
        Map<String, Integer> bounds = new LinkedHashMap<>();
        for (int column = 0; column < keys.size(); column++) {
            if (column != partition && keys.get(column).startsWith(prefix)) {
                String name = columnStarting(nameAfter(prefix, table, column), keys.get(column));
                if (bounds.put(name, column) != null) {
                    throw new BadValueException("the header has " + prefix + name + " twice");
                }
            }
        }
        return bounds;
    }

    private String columnStarting(String start, String key) {
        if (names.contains(start)) {
            return start;
        }
        List<String> matches =
                names.stream().filter(name -> name.startsWith(start)).toList();
        if (matches.isEmpty()) {
            throw new BadValueException(key + " is a bound of no column, as there is no " + BYTES + start);
        }
        if (matches.size() > 1) {
            throw new BadValueException(key + " could be a bound of " + String.join(" or ", matches));
        }
        return matches.get(0);
    }

    /** A name keeps its own spaces and hyphens, unless the whole heading is written as words. */
    private static String nameAfter(String prefix, CsvTable table, int column) {
        String written = Names.clean(table.header().get(column)).toLowerCase(Locale.ROOT);
        return (written.startsWith(prefix) ? written : table.keys().get(column)).substring(prefix.length());
    }
}
