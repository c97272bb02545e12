package dev.scanmeter.model;

import java.util.List;

/**
 * The names that a query may use of a table, in lower case.
 *
 * @param columns those that {@code *} stands for
 * @param pseudoColumns those that must be named, such as {@code _partitiontime}
 */
public record Schema(List<String> columns, List<String> pseudoColumns) {
    public Schema {
        columns = List.copyOf(columns);
        pseudoColumns = List.copyOf(pseudoColumns);
    }
}
