package dev.scanmeter.cli;

import dev.scanmeter.report.Database;
import dev.scanmeter.wire.ByteStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The stages' state for one offline command. It spills to disk, so that a log of any size fits in a small heap. */
final class ScratchStore implements ByteStore, AutoCloseable {
    private static final int PAGE = 64;

    private final Database database = new Database("");

    ScratchStore() {
        database.script("CREATE TABLE entry (key BLOB PRIMARY KEY, value BLOB)");
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        List<byte[]> found =
                database.query("SELECT value FROM entry WHERE key = ?", List.of(key), row -> row.getBytes(1));
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public void put(byte[] key, byte[] value) {
        database.update(
                "INSERT INTO entry VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
                List.of(key, value));
    }

    @Override
    public void delete(byte[] key) {
        database.update("DELETE FROM entry WHERE key = ?", List.of(key));
    }

    @Override
    public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
        byte[] from = prefix;
        List<Map.Entry<byte[], byte[]>> page;
        do {
            page = database.query(
                    "SELECT key, value FROM entry WHERE key >= ? AND key < ? ORDER BY key LIMIT " + PAGE,
                    List.of(from, after(prefix)),
                    row -> Map.entry(row.getBytes(1), row.getBytes(2)));
            for (Map.Entry<byte[], byte[]> entry : page) {
                visitor.accept(entry.getKey(), entry.getValue());
                from = Arrays.copyOf(entry.getKey(), entry.getKey().length + 1);
            }
        } while (page.size() == PAGE);
    }

    @Override
    public void close() {
        database.close();
    }

    /** The first key past all that start with the prefix. Every prefix starts with a version, which is not 0xff. */
    private static byte[] after(byte[] prefix) {
        int last = prefix.length - 1;
        while (prefix[last] == (byte) 0xff) {
            last--;
        }
        byte[] after = Arrays.copyOf(prefix, last + 1);
        after[last]++;
        return after;
    }
}
