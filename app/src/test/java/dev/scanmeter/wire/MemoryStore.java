package dev.scanmeter.wire;

import java.util.Arrays;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A store on the heap. */
public final class MemoryStore implements ByteStore {
    private final TreeMap<byte[], byte[]> entries = new TreeMap<>(Arrays::compareUnsigned);

    public static State state() {
        return new State(new MemoryStore(), Generation.FIRST);
    }

    @Override
    public byte[] get(byte[] key) {
        return entries.get(key);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        entries.put(key, value);
    }

    @Override
    public void delete(byte[] key) {
        entries.remove(key);
    }

    @Override
    public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
        new TreeMap<>(entries).forEach((key, value) -> {
            if (key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length)) {
                visitor.accept(key, value);
            }
        });
    }
}
