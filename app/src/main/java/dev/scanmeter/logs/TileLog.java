package dev.scanmeter.logs;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.CsvRow;
import dev.scanmeter.files.CsvTable;
import dev.scanmeter.files.Names;
import dev.scanmeter.files.Numbers;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** A table of tiles and how often each ran, turned into timed runs that are spread evenly over a month. */
final class TileLog implements Records {
    private final CsvTable table;
    private final YearMonth month;
    private final long startMillis;
    private final long lengthMillis;
    private final Map<Long, Integer> timesSeen = new HashMap<>();
    private final PriorityQueue<Turn> turns = new PriorityQueue<>(Comparator.comparingLong(Turn::millis)
            .thenComparingLong(turn -> turn.tile().line()));
    private long totalRuns;
    private long runsGiven;

    private record Tile(String id, long line, String place, CsvRow.Cells cells, long runs) {}

    /** A tile's next run. */
    private record Turn(Tile tile, long index, long millis) {}

    TileLog(CsvTable table, YearMonth month, ZoneId zone) {
        this.table = table;
        this.month = month;
        this.startMillis = startOf(month, zone);
        this.lengthMillis = startOf(month.plusMonths(1), zone) - startMillis;
    }

    static boolean recognises(List<String> keys) {
        return keys.contains("sql") && keys.contains("runs");
    }

    /** From 0 to 1. The file itself is read to its end before the first run. */
    double shareGiven() {
        return totalRuns == 0 ? 0 : (double) runsGiven / totalRuns;
    }

    @Override
    public void forEach(Consumer<LogRecord> out) {
        table.forEach(row -> {
            if (row instanceof CsvRow.Unreadable unreadable) {
                out.accept(CsvRecords.unreadable(table, unreadable));
            } else if (row instanceof CsvRow.Cells cells && !cells.looksLikeTotals()) {
                add(cells, out);
            }
        });
        for (Turn turn = turns.poll(); turn != null; turn = turns.poll()) {
            runsGiven++;
            out.accept(new LogRecord(json(turn), turn.tile().place()));
            schedule(turn.tile(), turn.index() + 1);
        }
    }

    private void add(CsvRow.Cells cells, Consumer<LogRecord> out) {
        try {
            if (cell(cells, "sql").isEmpty()) {
                throw new BadValueException("sql is empty");
            }
            long runs = runs(cells);
            totalRuns += runs;
            schedule(new Tile(idOf(cells), cells.line(), table.placeOf(cells), cells, runs), 0);
        } catch (BadValueException e) {
            String text = String.join(",", cells.values());
            out.accept(CsvRecords.unreadable(table, new CsvRow.Unreadable(cells.line(), text, e.problem())));
        }
    }

    private long runs(CsvRow.Cells cells) {
        try {
            return Numbers.count(cell(cells, "runs"), Limits.RUNS_OF_TILE);
        } catch (BadValueException e) {
            throw e.in("runs");
        }
    }

    /** Depends on neither the row's position nor its line ends, so a file that is sorted or saved again counts once. */
    private String idOf(CsvRow.Cells cells) {
        long hash = Hashing.xxh3_64()
                .hashStream()
                .putString(Names.clean(cell(cells, "dashboard")))
                .putString(Names.clean(cell(cells, "tile")))
                .putString(String.join("\n", cell(cells, "sql").lines().toList()))
                .putString(cell(cells, "columns"))
                .getAsLong();
        return month + "-" + HexFormat.of().toHexDigits(hash) + "-" + timesSeen.merge(hash, 1, Integer::sum);
    }

    /** Each run is in the middle of its equal share of the month. */
    private void schedule(Tile tile, long index) {
        if (index < tile.runs()) {
            turns.add(new Turn(tile, index, startMillis + lengthMillis * (2 * index + 1) / (2 * tile.runs())));
        }
    }

    private byte[] json(Turn turn) {
        return Json.object(json -> {
            json.writeStringField("run_id", turn.tile().id() + "-" + (turn.index() + 1));
            json.writeStringField(
                    "finished_at", Instant.ofEpochMilli(turn.millis()).toString());
            for (String key : List.of("dashboard", "tile", "sql", "columns")) {
                String text = cell(turn.tile().cells(), key);
                if (!text.isEmpty()) {
                    json.writeStringField(key, text);
                }
            }
        });
    }

    private String cell(CsvRow.Cells cells, String key) {
        return cells.get(table.keys().indexOf(key));
    }

    private static long startOf(YearMonth month, ZoneId zone) {
        return month.atDay(1).atStartOfDay(zone).toInstant().toEpochMilli();
    }
}
