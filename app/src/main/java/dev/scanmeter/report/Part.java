package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.PrintWriter;
import java.util.List;

/** A piece of an answer that takes more than one table to show. */
public sealed interface Part {
    void printAligned(PrintWriter out);

    void printMarkdown(PrintWriter out);

    record Heading(String text) implements Part {
        @Override
        public void printAligned(PrintWriter out) {
            String line = Figures.printable(text);
            out.printf("%s%n%s%n", line, "=".repeat(line.length()));
        }

        @Override
        public void printMarkdown(PrintWriter out) {
            out.println("### " + TextTable.escaped(Figures.printable(text)));
        }
    }

    record Sentences(List<String> lines) implements Part {
        @Override
        public void printAligned(PrintWriter out) {
            lines.forEach(line -> out.println(Figures.printable(line)));
        }

        @Override
        public void printMarkdown(PrintWriter out) {
            lines.forEach(line -> out.println(TextTable.escaped(Figures.printable(line))));
        }
    }

    /** Lines whose characters must stay in their columns. */
    record Drawing(List<String> lines) implements Part {
        @Override
        public void printAligned(PrintWriter out) {
            new Sentences(lines).printAligned(out);
        }

        @Override
        public void printMarkdown(PrintWriter out) {
            lines.forEach(line -> out.println("    " + Figures.printable(line)));
        }
    }

    record Table(JsonNode rows, View view) implements Part {
        @Override
        public void printAligned(PrintWriter out) {
            new TextTable(rows, view).printAligned(out);
        }

        @Override
        public void printMarkdown(PrintWriter out) {
            new TextTable(rows, view).printMarkdown(out);
        }
    }
}
