package dev.scanmeter.logs;

import dev.scanmeter.files.CsvRow;
import dev.scanmeter.files.CsvTable;
import java.util.List;
import java.util.function.Consumer;

/** Makes a JSON object of each row. Cells stay text, for the entry's format to read. */
final class CsvRecords implements Records {
    private final CsvTable table;

    CsvRecords(CsvTable table) {
        this.table = table;
    }

    static LogRecord unreadable(CsvTable table, CsvRow.Unreadable row) {
        return new LogRecord(UnreadableEntry.json(row.problem(), row.text()), table.placeOf(row));
    }

    @Override
    public void forEach(Consumer<LogRecord> out) {
        List<String> keys = table.keys();
        int time = keys.indexOf("finished_at");
        table.forEach(row -> {
            if (row instanceof CsvRow.Unreadable unreadable) {
                out.accept(unreadable(table, unreadable));
            } else if (row instanceof CsvRow.Cells cells && !(cells.get(time).isEmpty() && cells.looksLikeTotals())) {
                out.accept(new LogRecord(json(keys, cells), table.placeOf(row)));
            }
        });
    }

    private static byte[] json(List<String> keys, CsvRow.Cells cells) {
        return Json.object(json -> {
            for (int column = 0; column < keys.size(); column++) {
                if (!cells.get(column).isEmpty()) {
                    json.writeStringField(keys.get(column), cells.get(column));
                }
            }
        });
    }
}
