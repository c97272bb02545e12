package dev.scanmeter.wire;

import com.dynatrace.hash4j.hashing.HashValue128;
import com.dynatrace.hash4j.hashing.Hashing;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Profiles as bytes. The same few thousand come in every batch, so both directions are remembered; those read are
 * then one object each, which makes comparing them free.
 */
final class PackedProfiles {
    static final int REMEMBERED = 20_000;
    private static final Cache<Profile, byte[]> PACKED = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();
    private static final Cache<HashValue128, Profile> UNPACKED = Caffeine.newBuilder()
            .maximumSize(REMEMBERED)
            .executor(Runnable::run)
            .build();

    private PackedProfiles() {}

    /** The bytes are shared, and must not be changed. */
    static byte[] pack(Profile profile) {
        return PACKED.get(profile, PackedProfiles::write);
    }

    static Profile unpack(byte[] message, int offset, int length) {
        return UNPACKED.get(
                Hashing.xxh3_128().hashBytesTo128Bits(message, offset, length),
                unused -> read(new Unpacker(Arrays.copyOfRange(message, offset, offset + length)))
                        .shared());
    }

    static Set<Dimension> dimensions(List<String> names) {
        return names.stream()
                .map(name -> Dimension.named(name)
                        .orElseThrow(() -> new FormatException("A run has the unknown part '" + name + "'.")))
                .collect(Collectors.toSet());
    }

    private static byte[] write(Profile profile) {
        Attribution who = profile.attribution();
        Packer out = new Packer()
                .text(profile.warehouse())
                .text(who.source().name())
                .text(who.kind().name());
        out.text(who.dashboard()).text(who.tile()).text(who.user()).text(who.project());
        out.number(who.labels().size());
        new TreeMap<>(who.labels()).forEach((key, value) -> out.text(key).text(value));
        out.number(who.supplied().size());
        who.suppliedNames().forEach(out::text);
        out.text(profile.shape().pattern()).number(profile.shape().tables().size());
        profile.shape().tables().forEach(out::text);
        return out.flag(profile.shape().understood())
                .text(profile.evidence().name())
                .text(profile.reason())
                .toBytes();
    }

    private static Profile read(Unpacker in) {
        return new Profile(
                in.text(),
                new Attribution(
                        Attribution.Source.valueOf(in.text()),
                        Attribution.Kind.valueOf(in.text()),
                        in.text(),
                        in.text(),
                        in.text(),
                        in.text(),
                        labels(in),
                        dimensions(in.list(in::text))),
                new QueryShape(in.text(), in.list(in::text), in.flag()),
                Evidence.valueOf(in.text()),
                in.text());
    }

    private static Map<String, String> labels(Unpacker in) {
        return in.list(() -> Map.entry(in.text(), in.text())).stream()
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
