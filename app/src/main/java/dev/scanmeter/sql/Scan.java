package dev.scanmeter.sql;

import java.util.List;

/**
 * One reading of a table.
 *
 * @param table as the SQL names it
 * @param columns those that the result needs, apart from any that only the filters need
 * @param filters the top-level AND terms that reach the table
 */
public record Scan(String table, List<String> columns, List<Filter> filters) {}
