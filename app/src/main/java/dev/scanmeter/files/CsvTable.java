package dev.scanmeter.files;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A streamed table, separated by commas, semicolons, tabs or bars. Titles above the header, empty rows and repeats of
 * the header are passed over, and a bad row costs only its own line.
 */
public final class CsvTable {
    /** How far down the header may be, not counting blank lines. */
    public static final int MAX_TITLE_LINES = 50;

    private static final int MAX_COLUMNS = 50_000;
    private static final int MAX_SPARE_CELLS = 256;
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};

    private final ByteSource source;
    private final CsvSplitter splitter;
    private final List<String> header;
    private final List<String> keys;
    private final int namedColumns;

    private CsvTable(ByteSource source, CsvSplitter splitter, List<String> header) {
        this.source = source;
        this.splitter = splitter;
        this.header = List.copyOf(header);
        this.keys = header.stream().map(Names::key).toList();
        this.namedColumns = filledLength(header);
    }

    /**
     * Finds the first line whose {@linkplain Names#key keys} are a header, which also settles the separator. If there
     * is none, the source is back where it was.
     */
    public static Optional<CsvTable> find(ByteSource source, Predicate<List<String>> isHeader) {
        ByteSource.Mark start = source.mark();
        for (int line = 0; line <= MAX_TITLE_LINES && skipLineEnds(source) != ByteSource.END; line++) {
            ByteSource.Mark lineStart = source.mark();
            for (char separator : SEPARATORS) {
                source.backTo(lineStart);
                CsvSplitter splitter = new CsvSplitter(source, separator);
                List<String> cells = splitter.cells(MAX_COLUMNS);
                if (cells != null
                        && isHeader.test(cells.stream().map(Names::key).toList())) {
                    return Optional.of(new CsvTable(source, splitter, cells));
                }
            }
            source.backTo(lineStart);
            source.skipToLineEnd();
        }
        source.backTo(start);
        return Optional.empty();
    }

    /** The columns' names as written. */
    public List<String> header() {
        return header.subList(0, namedColumns);
    }

    /** The columns' names as {@linkplain Names#key keys}. */
    public List<String> keys() {
        return keys.subList(0, namedColumns);
    }

    public String placeOf(CsvRow row) {
        return source.placeOf(row.line());
    }

    public void forEach(Consumer<CsvRow> out) {
        while (skipLineEnds(source) != ByteSource.END) {
            CsvRow row = nextRow();
            if (row != null) {
                out.accept(row);
            }
        }
    }

    private @Nullable CsvRow nextRow() {
        ByteSource.Mark start = source.startRecord();
        List<String> cells = splitter.cells(header.size() + MAX_SPARE_CELLS);
        if (source.position() - start.offset() > ByteSource.MAX_RECORD_BYTES) {
            return unreadable(start, "the row is larger than 8 MB, or has a quote that is never closed");
        }
        if (cells == null) {
            return unreadable(start, "the row has a quote that is not closed, or text after a closing quote");
        }
        int filled = filledLength(cells);
        if (filled == 0 || cells.equals(header)) {
            return null;
        }
        if (cells.size() < namedColumns || (filled > namedColumns && cells.size() != header.size())) {
            String advice = cells.size() < namedColumns ? "" : "; put quotes around a cell that holds the separator";
            String count = cells.size() == 1 ? "1 cell" : cells.size() + " cells";
            return unreadable(start, "the row has " + count + " but the header has " + header.size() + advice);
        }
        return new CsvRow.Cells(start.line(), cells);
    }

    /** Gives up only the first line: a stray quote may have swallowed good rows after it. */
    private CsvRow unreadable(ByteSource.Mark start, String problem) {
        source.backTo(start);
        source.skipToLineEnd();
        return new CsvRow.Unreadable(start.line(), new String(source.record(), StandardCharsets.UTF_8), problem);
    }

    private static int skipLineEnds(ByteSource source) {
        while (ByteSource.isLineEnd(source.peek())) {
            source.skip();
        }
        return source.peek();
    }

    private static int filledLength(List<String> cells) {
        int length = cells.size();
        while (length > 0 && cells.get(length - 1).isEmpty()) {
            length--;
        }
        return length;
    }
}
