package dev.scanmeter.wire;

import java.util.Map;

/**
 * A snapshot as the blocks topic carries it.
 *
 * @param manifest one JSON object, the same bytes for equal snapshots
 * @param chunks by id, which is a hash of the content
 */
@SuppressWarnings("ArrayRecordComponent") // Handed straight to a producer, and never compared.
public record EncodedSnapshot(byte[] manifest, Map<String, byte[]> chunks) {}
