package dev.scanmeter.bench.peers;

/**
 * What a peer's shuffle carries for each run.
 *
 * @param key the same for all copies of the run
 * @param group its day and dashboard
 * @param costed the record for the costed topic
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record PricedRun(String key, String group, long nanos, byte[] costed) {}
