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
    private final boolean fits;
    private final Digest digest;

    public QueryShape(String pattern, List<String> tables, boolean understood) {
        this.pattern = pattern;
        this.tables = List.copyOf(tables);
        this.fits = tables.size() <= MAX_TABLES_LISTED && tables.stream().allMatch(QueryShape::isListed);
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

    /** For keys and messages, which must stay within a size whatever the SQL names. */
    public QueryShape bounded() {
        return fits
                ? this
                : new QueryShape(
                        pattern,
                        tables.stream()
                                .filter(QueryShape::isListed)
                                .limit(MAX_TABLES_LISTED)
                                .toList(),
                        understood);
    }

    private static boolean isListed(String table) {
        return table.length() <= MAX_TABLE_NAME;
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
