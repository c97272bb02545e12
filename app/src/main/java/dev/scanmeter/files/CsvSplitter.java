package dev.scanmeter.files;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits one row into cells. Unlike a CSV library's parser, it leaves the caller free to go back after a bad quote. */
final class CsvSplitter {
    private static final ByteSource.Stops QUOTE = ByteSource.Stops.at("\"");

    private final ByteSource source;
    private final char separator;
    private final ByteSource.Stops cellEnd;
    private int lastWidth;

    CsvSplitter(ByteSource source, char separator) {
        this.source = source;
        this.separator = separator;
        this.cellEnd = ByteSource.Stops.at(String.valueOf(separator));
    }

    /** Reads up to the row's end, or until it has more than {@code maxCells}. Null if a quote is out of place. */
    @Nullable
    List<String> cells(int maxCells) {
        long rowStart = source.position();
        List<String> cells = new ArrayList<>(lastWidth);
        while (true) {
            skipSpaces();
            String cell = source.peek() == '"' ? quoted(rowStart) : plain();
            if (cell == null) {
                return null;
            }
            cells.add(cell.strip());
            if (source.peek() != separator || cells.size() > maxCells) {
                lastWidth = cells.size();
                return cells;
            }
            source.skip();
        }
    }

    private String plain() {
        long start = source.position();
        source.skipTo(cellEnd);
        return source.textSince(start);
    }

    private @Nullable String quoted(long rowStart) {
        source.skip();
        long start = source.position();
        while (source.position() - rowStart <= ByteSource.MAX_RECORD_BYTES) {
            int stop = source.skipTo(QUOTE);
            if (stop == ByteSource.END) {
                return null;
            }
            source.skip();
            if (stop == '"' && source.peek() == '"') {
                source.skip();
            } else if (stop == '"') {
                return closed(source.textSince(start));
            }
        }
        return null;
    }

    private @Nullable String closed(String withClosingQuote) {
        skipSpaces();
        int next = source.peek();
        boolean atCellEnd = next == separator || next == ByteSource.END || ByteSource.isLineEnd(next);
        if (!atCellEnd || withClosingQuote.isEmpty()) {
            return null;
        }
        return withClosingQuote.substring(0, withClosingQuote.length() - 1).replace("\"\"", "\"");
    }

    private void skipSpaces() {
        while (source.peek() == ' ') {
            source.skip();
        }
    }
}
