package dev.scanmeter.cost;

/** Whose SQL a random query is spelled in. */
enum Speaker {
    DUCKDB,
    GOOGLE,
    TRINO,
    SNOWFLAKE,
    SPARK;

    /** Marks a query that the dialect cannot express. */
    static final String INVALID = "<invalid>";

    static Speaker of(Engine engine) {
        return switch (engine) {
            case GENERIC, BIGQUERY -> GOOGLE;
            case TRINO, ATHENA -> TRINO;
            case SNOWFLAKE -> SNOWFLAKE;
            case DATABRICKS -> SPARK;
        };
    }

    /** Its own among spellings in the order of the constants. The last also stands for those left out. */
    String say(String... spellings) {
        return spellings[Math.min(ordinal(), spellings.length - 1)];
    }
}
