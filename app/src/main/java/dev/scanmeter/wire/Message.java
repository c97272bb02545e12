package dev.scanmeter.wire;

/** A key and a value, ready for a topic. */
@SuppressWarnings("ArrayRecordComponent") // Handed straight to Kafka; never compared or kept.
public record Message(byte[] key, byte[] value) {}
