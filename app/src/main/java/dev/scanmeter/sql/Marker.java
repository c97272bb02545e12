package dev.scanmeter.sql;

/** Functions that the rewrites write in place of syntax, for the converters to find. No SQL can spell their names. */
final class Marker {
    static final String PREFIX = "F_";
    /** Something of its operands. */
    static final String OPAQUE = "F_opaque";

    static final String AGGREGATE = "F_aggregate";
    /** A function's call, then its {@link #KEYS} and what else its window uses. */
    static final String OVER = "F_over";

    static final String KEYS = "F_keys";
    /** A value, then its type as a name. */
    static final String CAST = "F_cast";
    /** A count, then its unit as a name. */
    static final String INTERVAL = "F_interval";
    /** A unit as a name, then a time. */
    static final String EXTRACT = "F_extract";
    /** A struct, then its field as a name. */
    static final String FIELD = "F_field";

    static final String SUBSCRIPT = "F_subscript";
    /** Parameters, then a body. */
    static final String LAMBDA = "F_lambda";
    /** Every column in scope. */
    static final String EVERYTHING = "F_everything";
    /** As the first item of a select list, a LIMIT. */
    static final String TOP = "F_top";
    /** In FROM, rows made of its operands. */
    static final String ROWS = "F_rows";
    /** As the condition of a join, that it is natural. */
    static final String NATURAL = "F_natural";
    /** In FROM, the table that a statement changes. */
    static final String TARGET = "F_target";

    /** Parts an alias from the names that it gives to columns, when they are encoded as one word. */
    static final String COLUMN_SEPARATOR = "\0";

    private Marker() {}
}
