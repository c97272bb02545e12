package dev.scanmeter.wire;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A sorted key-value store: a Streams state store in the monitor, a scratch file offline. */
public interface ByteStore {
    byte @Nullable [] get(byte[] key);

    void put(byte[] key, byte[] value);

    void delete(byte[] key);

    /** Visits the entries whose keys start with the prefix, in unsigned order. The visitor may write to the store. */
    void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor);
}
