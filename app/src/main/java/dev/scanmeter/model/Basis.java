package dev.scanmeter.model;

import java.util.Locale;

/** What a cost rests on. */
public enum Basis {
    /** The warehouse's own figure. */
    REPORTED,
    /** The SQL and the tables' blocks. */
    MODELLED,
    /** Nothing: the run is counted, and its cost is unknown. */
    UNPRICED;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
