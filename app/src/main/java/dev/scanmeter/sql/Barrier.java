package dev.scanmeter.sql;

/** Why a condition on a table's column cannot be tested as the table is read. */
public enum Barrier {
    LIMIT("a LIMIT stands between the filter and the table"),
    SUBTOTALS("subtotals stand between the filter and the table"),
    WINDOW("a window that is not partitioned by this column stands between the filter and the table"),
    KEPT_SIDE("the ON of an outer join removes no rows of the side that it keeps"),
    PADDED_SIDE("the filter may accept the nulls that an outer join adds");

    private final String reason;

    Barrier(String reason) {
        this.reason = reason;
    }

    /** A phrase for a reader. */
    public String reason() {
        return reason;
    }
}
