package dev.scanmeter.sql;

import java.util.List;

/**
 * One reading of a table.
 *
 * @param table as the SQL names it
 * @param columns those that the result needs, apart from any that only the filters need
 * @param filters the top-level AND terms that reach the table
 * @param times how often the statement reads it so, as through a CTE used twice; at most {@link Long#MAX_VALUE}
 */
public record Scan(String table, List<String> columns, List<Filter> filters, long times) {}
