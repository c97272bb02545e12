package dev.scanmeter.files;

import java.util.List;
import java.util.regex.Pattern;

/** One row below a table's header. */
public sealed interface CsvRow {
    /** The line on which the row starts. */
    long line();

    /** A row with a cell, perhaps empty, for each named column. */
    record Cells(long line, List<String> values) implements CsvRow {
        private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum:?");

        /** Empty for the index -1, which stands for a column that the table lacks. */
        public String get(int column) {
            return column < 0 ? "" : values.get(column);
        }

        /** Whether it reads like a spreadsheet's row of totals: a word such as Total, and no other words. */
        public boolean looksLikeTotals() {
            boolean labelled = false;
            for (String value : values) {
                if (!value.isEmpty() && !Character.isDigit(value.charAt(0))) {
                    if (labelled || !TOTAL.matcher(value).matches()) {
                        return false;
                    }
                    labelled = true;
                }
            }
            return labelled;
        }
    }

    /** A line that is no row of this table. The problem quotes none of its text. */
    record Unreadable(long line, String text, String problem) implements CsvRow {}
}
