package dev.scanmeter.ledger;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;

/** Stands for a warehouse and a run id. It is stored and it picks the partition, so its function must never change. */
public record RunHash(long high, long low) {
    private static final Hasher128 HASHER = Hashing.xxh3_128();

    static RunHash of(String warehouse, String id) {
        HashValue128 hash = HASHER.hashCharsTo128Bits(id);
        return new RunHash(
                hash.getMostSignificantBits() ^ HASHER.hashCharsToLong(warehouse), hash.getLeastSignificantBits());
    }

    public int partition(int partitions) {
        return Math.floorMod(high, partitions);
    }
}
