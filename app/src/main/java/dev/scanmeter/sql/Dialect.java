package dev.scanmeter.sql;

import com.alibaba.druid.DbType;

/** A way of spelling SQL. */
public enum Dialect {
    /** BigQuery's, except that a word in double quotes is a column if there is one of that name. */
    GENERIC(DbType.bigquery),
    BIGQUERY(DbType.bigquery),
    SNOWFLAKE(DbType.snowflake),
    TRINO(DbType.trino),
    DATABRICKS(DbType.databricks);

    private final DbType grammar;

    Dialect(DbType grammar) {
        this.grammar = grammar;
    }

    DbType grammar() {
        return grammar;
    }

    /** Has {@code #} comments, triple quotes, dashes in tables' names and paths inside one pair of backticks. */
    boolean isGoogleSql() {
        return grammar == DbType.bigquery;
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
