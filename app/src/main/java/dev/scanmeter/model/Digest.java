package dev.scanmeter.model;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hasher128;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * 128 bits that stand for a series of values, so that comparing two series follows no reference: under load, each one
 * followed is a miss in the processor's caches. Digests are never stored.
 */
public record Digest(long high, long low) {
    public static final Digest EMPTY = new Digest(0, 0);

    private static final Hasher128 HASHER = Hashing.xxh3_128();

    /** Of the text as it would be stored: hashing its bytes is several times quicker than hashing its characters. */
    public static Digest of(String text) {
        HashValue128 hash = HASHER.hashBytesTo128Bits(text.getBytes(StandardCharsets.UTF_8));
        return new Digest(hash.getMostSignificantBits(), hash.getLeastSignificantBits());
    }

    /** One hash of the three together is quicker than three; their lengths keep them apart. */
    Digest then(String first, String second, String third) {
        return then(of(first + second + third)).then((long) first.length() << Integer.SIZE | second.length());
    }

    @SuppressWarnings("EnumOrdinal") // A digest does not outlive its process.
    Digest then(Enum<?> first, Enum<?> second, Enum<?> third) {
        return then(((long) first.ordinal() << Short.SIZE | second.ordinal()) << Short.SIZE | third.ordinal());
    }

    Digest then(long number) {
        return new Digest(stirred(high) + number, stirred(low) - number);
    }

    Digest then(Digest next) {
        return new Digest(stirred(high) + next.high, stirred(low) + next.low);
    }

    /** For members of a set: the order makes no difference. */
    Digest with(Digest member) {
        return new Digest(high + stirred(member.high), low + stirred(member.low));
    }

    /** One to one, so a difference between two series is never lost. */
    private static long stirred(long bits) {
        long mixed = (bits ^ bits >>> 32) * 0x9e3779b97f4a7c15L + 1;
        return (mixed ^ mixed >>> 29) * 0xbf58476d1ce4e5b9L;
    }

    @Override
    public boolean equals(@Nullable Object object) {
        return object instanceof Digest other && low == other.low && high == other.high;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(low);
    }
}
