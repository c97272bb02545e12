package dev.scanmeter.logs;

import dev.scanmeter.files.ByteSource;
import dev.scanmeter.files.CsvTable;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Cuts JSON Lines, arrays and pretty-printed objects into one record for each object, byte for byte. It only matches
 * brackets, so a broken object comes out too, and ends where the indentation shows that the next one starts.
 */
final class JsonRecords implements Records {
    private static final ByteSource.Stops STRUCTURE = ByteSource.Stops.at("{}\"");
    private static final ByteSource.Stops STRING_END = ByteSource.Stops.at("\"\\");
    private static final ByteSource.Stops ELEMENT_END = ByteSource.Stops.at(",]");

    private final ByteSource source;
    private boolean inArray;
    private int indent;

    JsonRecords(ByteSource source) {
        this.source = source;
    }

    /** Whether the source opens with an object or an array of them. It stays where it is. */
    static boolean startAtOnce(ByteSource source) {
        ByteSource.Mark start = source.mark();
        boolean found = source.skipBlanks() == '{' || opensArray(source);
        source.backTo(start);
        return found;
    }

    /** Whether one of the first lines opens so, as in a log whose start was cut off. It stays where it is. */
    static boolean startSoon(ByteSource source) {
        ByteSource.Mark start = source.mark();
        boolean found = false;
        for (int line = 0; line < CsvTable.MAX_TITLE_LINES && !found; line++) {
            source.skipBlanks();
            source.skipToLineEnd();
            found = startAtOnce(source);
        }
        source.backTo(start);
        return found;
    }

    @Override
    public void forEach(Consumer<LogRecord> out) {
        indent = skipIndent();
        for (int next = skipBetweenRecords(); next != ByteSource.END; next = skipBetweenRecords()) {
            long line = source.line();
            if (next == '{') {
                skipObject();
            } else if (inArray) {
                source.skipTo(ELEMENT_END);
            } else {
                source.skipToLineEnd();
            }
            out.accept(new LogRecord(trimmed(source.record()), source.placeOf(line)));
        }
        if (inArray) {
            byte[] json = UnreadableEntry.json("the array is never closed, so the file may have been cut off", "");
            out.accept(new LogRecord(json, source.placeOf(source.line())));
        }
    }

    private int skipBetweenRecords() {
        while (true) {
            source.startRecord();
            int next = source.peek();
            if (ByteSource.isLineEnd(next)) {
                indent = skipIndent();
            } else if (next == ' ' || next == '\t' || next == ',') {
                source.skip();
            } else if (inArray ? next == ']' : opensArray(source)) {
                inArray = !inArray;
                source.skip();
            } else {
                return next;
            }
        }
    }

    private void skipObject() {
        int openingIndent = indent;
        int depth = 0;
        do {
            int next = source.skipTo(STRUCTURE);
            if (next == ByteSource.END) {
                return;
            }
            if (ByteSource.isLineEnd(next)) {
                indent = skipIndent();
                if (indent <= openingIndent && "\"}],".indexOf(source.peek()) < 0) {
                    return;
                }
            } else if (next == '"') {
                skipString();
            } else {
                depth += next == '{' ? 1 : -1;
                source.skip();
            }
        } while (depth > 0);
    }

    /** JSON has no line ends inside strings, so one ends a string that was cut off. */
    private void skipString() {
        source.skip();
        while (source.skipTo(STRING_END) == '\\') {
            source.skip();
            if (!ByteSource.isLineEnd(source.peek())) {
                source.skip();
            }
        }
        if (source.peek() == '"') {
            source.skip();
        }
    }

    /** Goes to the next text, and returns how far that is indented. */
    private int skipIndent() {
        int width = 0;
        for (int next = source.peek();
                next == ' ' || next == '\t' || ByteSource.isLineEnd(next);
                next = source.peek()) {
            width = ByteSource.isLineEnd(next) ? 0 : width + 1;
            source.skip();
        }
        return width;
    }

    /** Tells an array from a line such as {@code [INFO] started}. */
    private static boolean opensArray(ByteSource source) {
        if (source.peek() != '[') {
            return false;
        }
        ByteSource.Mark bracket = source.mark();
        source.skip();
        int next = source.skipBlanks();
        source.backTo(bracket);
        return next == '{' || next == ']' || next == ByteSource.END;
    }

    private static byte[] trimmed(byte[] record) {
        int length = record.length;
        while (length > 0 && length <= Limits.RECORD_BYTES && Character.isWhitespace(record[length - 1])) {
            length--;
        }
        return length == record.length ? record : Arrays.copyOf(record, length);
    }
}
