package dev.scanmeter.wire;

import com.dynatrace.hash4j.hashing.HashValues;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a stream of items into chunks that each start with a version byte. An item's own hash decides whether a chunk
 * ends after it, so the cuts stay where they were when other items are added, changed or removed.
 */
final class Chunker {
    static final int MAX_BYTES = 500_000;
    private static final int MIN_BYTES = 16_000;
    private static final int MEAN_BYTES = 100_000;

    private final int version;
    private final List<byte[]> chunks = new ArrayList<>();
    private final ByteArrayOutputStream current = new ByteArrayOutputStream();

    Chunker(int version) {
        this.version = version;
        current.write(version);
    }

    static String idOf(byte[] chunk) {
        return HashValues.toHexString(Hashing.murmur3_128().hashBytesTo128Bits(chunk));
    }

    void add(byte[] item) {
        int written = 0;
        while (item.length - written > MAX_BYTES - current.size()) {
            int room = MAX_BYTES - current.size();
            current.write(item, written, room);
            written += room;
            cut();
        }
        current.write(item, written, item.length - written);
        boolean endsChunk = Math.floorMod(Hashing.xxh3_64().hashBytesToLong(item), MEAN_BYTES) < item.length;
        if (endsChunk && current.size() >= MIN_BYTES) {
            cut();
        }
    }

    List<byte[]> finish() {
        if (current.size() > 1) {
            cut();
        }
        return chunks;
    }

    private void cut() {
        chunks.add(current.toByteArray());
        current.reset();
        current.write(version);
    }
}
