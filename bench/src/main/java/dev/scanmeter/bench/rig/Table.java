package dev.scanmeter.bench.rig;

import java.util.Locale;

/** Prints a Markdown table, a row at a time. */
public final class Table {
    private final String rowFormat;

    /** The header and the format part their columns with {@code |}. */
    public Table(String title, String header, String rowFormat) {
        this.rowFormat = "| " + rowFormat + " |%n";
        int figures = header.split("\\|", 0).length - 1;
        System.out.printf("%n## %s%n%n| %s |%n|---|%s%n", title, header, "---:|".repeat(figures));
    }

    public void row(Object... cells) {
        System.out.printf(Locale.ROOT, rowFormat, cells);
    }
}
