package dev.scanmeter.model;

import java.util.List;

/**
 * What runs of one query share, whatever their comments and literals.
 *
 * @param pattern a short name: the start of the SQL without comments or literals, and a hash of the whole; empty
 *     when there is no SQL
 * @param tables those read: lower case, unquoted and sorted; the configured name where one matches
 * @param understood whether the SQL could be analysed
 */
public record QueryShape(String pattern, List<String> tables, boolean understood) {
    public static final QueryShape NONE = new QueryShape("", List.of(), false);

    public QueryShape {
        tables = List.copyOf(tables);
    }
}
