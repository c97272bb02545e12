package dev.scanmeter.model;

/**
 * All that describes a run but its id, its time and its figures. Many runs share one, so it is the unit that batches
 * and stores write once, and that spend is added up by.
 *
 * @param reason why such runs are unpriced; empty when they are priced
 */
public record Profile(String warehouse, Attribution attribution, QueryShape shape, Evidence evidence, String reason) {}
