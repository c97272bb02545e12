package dev.scanmeter.cost;

import java.util.Locale;

/** The kinds of warehouse. */
public enum Engine {
    GENERIC,
    BIGQUERY,
    SNOWFLAKE,
    TRINO,
    ATHENA,
    DATABRICKS;

    /** As the configuration spells it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
