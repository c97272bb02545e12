package dev.scanmeter.sql;

import java.util.List;

/**
 * One reading of a table.
 *
 * @param table as the SQL names it
 * @param columns those that the result needs, apart from any that only the filters need
 * @param filters the top-level AND terms that reach the table
 * @param times how often the statement reads it so, as through a CTE used twice; at most {@link Long#MAX_VALUE}
 * @param stopped the conditions on its columns that do not reach it
 */
public record Scan(String table, List<String> columns, List<Filter> filters, long times, List<Stopped> stopped) {
    /** A condition on a column, and what keeps it from the table. */
    public record Stopped(String column, Barrier barrier) {}
}
