package dev.scanmeter.model;

/** A function of a column that keeps its order, so that a range of results is a range of the column. */
public sealed interface Transform {
    Transform IDENTITY = new Identity();

    /** The bare column. */
    record Identity() implements Transform {}

    /** The start of the hour, day, month or year, in UTC. */
    record Truncate(Grain grain) implements Transform {}

    /** {@code RANGE_BUCKET(column, GENERATE_ARRAY(start, end, step))}: how many of the steps are at or under it. */
    record Steps(long start, long end, long step) implements Transform {}
}
