package dev.scanmeter.sql;

/** A way of spelling SQL. */
public enum Dialect {
    /** BigQuery's, except that a word in double quotes is a column if there is one of that name. */
    GENERIC,
    BIGQUERY,
    SNOWFLAKE,
    TRINO,
    DATABRICKS;

    /** Has {@code #} comments, triple quotes, dashes in tables' names and paths inside one pair of backticks. */
    boolean isGoogleSql() {
        return this == GENERIC || this == BIGQUERY;
    }

    boolean doubleQuotesNames() {
        return this == SNOWFLAKE || this == TRINO;
    }

    boolean hasBackslashEscapes() {
        return this != TRINO;
    }

    /** Reaches into a document with {@code column:field}. */
    boolean hasColonPaths() {
        return this == SNOWFLAKE || this == DATABRICKS;
    }
}
