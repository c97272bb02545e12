package dev.scanmeter.cost;

import dev.scanmeter.sql.Dialect;
import java.util.Locale;

/** The kinds of warehouse. */
public enum Engine {
    GENERIC,
    BIGQUERY,
    SNOWFLAKE,
    TRINO,
    ATHENA,
    DATABRICKS;

    public Dialect dialect() {
        return ReadRules.of(this).dialect();
    }

    /** As the configuration spells it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
