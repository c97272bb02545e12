package dev.scanmeter.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What runs of one query share, whatever their comments and literals. It is no record only so that it can keep its digest. */
public final class QueryShape {
    public static final QueryShape NONE = new QueryShape("", List.of(), false);

    private static final int MAX_TABLES_LISTED = 64;
    private static final int MAX_TABLE_NAME = 300;

    private final String pattern;
    private final List<String> tables;
    private final boolean understood;
    private final Digest digest;

    /** A shape is part of keys and messages, which must stay within a size, so it lists only so many tables. */
    public QueryShape(String pattern, List<String> tables, boolean understood) {
        this.pattern = pattern;
        this.tables = tables.stream()
                .filter(table -> table.length() <= MAX_TABLE_NAME)
                .limit(MAX_TABLES_LISTED)
                .toList();
        this.understood = understood;
        Digest parts = Digest.of(pattern).then(understood ? 1 : 0);
        for (String table : this.tables) {
            parts = parts.then(Digest.of(table));
        }
        digest = parts;
    }

    /** A short name: the start of the SQL without comments or literals, and a hash of the whole. Empty with no SQL. */
    public String pattern() {
        return pattern;
    }

    /** Those read: lower case, unquoted and sorted; the configured name where one matches. */
    public List<String> tables() {
        return tables;
    }

    /** Whether the SQL could be analysed. */
    public boolean understood() {
        return understood;
    }

    Digest digest() {
        return digest;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof QueryShape other && digest.equals(other.digest);
    }

    @Override
    public int hashCode() {
        return digest.hashCode();
    }

    @Override
    public String toString() {
        return "QueryShape" + List.of(pattern, tables, understood);
    }
}
