package dev.scanmeter.logs;

/**
 * One record for the runs topic.
 *
 * @param place where it came from, such as {@code runs.csv line 7}
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on once and never compared; a copy would only cost time.
public record LogRecord(byte[] json, String place) {}
