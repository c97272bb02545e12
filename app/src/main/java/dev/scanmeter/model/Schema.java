package dev.scanmeter.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * The names that a query may use of a table, in lower case.
 *
 * @param columns those that {@code *} stands for; a struct may be listed by its leaves, as {@code address.city}
 * @param pseudoColumns those that must be named, such as {@code _partitiontime}
 */
public record Schema(List<String> columns, List<String> pseudoColumns) {
    /** Stands for columns whose own names are not known. */
    public static final String ANY_NAME = "*";

    public Schema {
        columns = List.copyOf(columns);
        pseudoColumns = List.copyOf(pseudoColumns);
    }

    /** The names that lead to a column: its own, after those of the structs that hold it. */
    public static List<String> path(String column) {
        List<String> parts = List.of(column.split("\\.", -1));
        return parts.contains("") ? List.of(column) : parts;
    }

    /** The same columns, and any other that a query names. */
    public Schema open() {
        return new Schema(
                columns,
                Stream.concat(pseudoColumns.stream(), Stream.of(ANY_NAME)).toList());
    }
}
