package dev.scanmeter.budget;

/**
 * The figure behind an alert, when its record was written, and the limit that it was held against.
 *
 * @param detail the run's id, for an alert on one run; otherwise empty
 */
public record Reading(Unit unit, long amount, long limit, String detail) {}
