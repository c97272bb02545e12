package dev.scanmeter.model;

/**
 * The price of one run.
 *
 * @param reason why the run is unpriced, with none of its literals; empty when it is priced
 */
public record Costing(QueryShape shape, Evidence evidence, String reason, Usage usage) {}
