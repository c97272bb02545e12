package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.ledger.Tie;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.Usage;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes one message in the binary format of the internal topics and the stores; {@link Unpacker} reads it. A message
 * starts with the format's version, and spells out each profile only once. Equal input gives equal bytes.
 */
final class Packer {
    static final int VERSION = 1;
    private static final int LONGEST_NUMBER = 10;

    static final long MILLIS_A_DAY = 86_400_000;

    private final Object2IntOpenHashMap<Profile> profiles = new Object2IntOpenHashMap<>(0);

    /** By the profile's number, the usage last written for it. */
    private final List<Usage> usages = new ArrayList<>();

    private ByteBuffer buffer;
    private int latestProfile;
    private long time;

    Packer() {
        this(ByteBuffer.allocate(256));
    }

    private Packer(ByteBuffer buffer) {
        this.buffer = buffer;
        number(VERSION);
    }

    /** Starts another message in this one's memory. */
    Packer overwritten() {
        return new Packer(buffer.clear());
    }

    Packer number(long value) {
        ByteUtils.writeVarlong(value, room(LONGEST_NUMBER));
        return this;
    }

    Packer flag(boolean value) {
        return number(value ? 1 : 0);
    }

    /** Eight bytes, big-endian: for hashes, and for keys that must sort by a number that is not negative. */
    Packer fixed(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    Packer text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    Packer bytes(byte[] bytes) {
        number(bytes.length);
        room(bytes.length).put(bytes);
        return this;
    }

    /** Sorts by time. */
    Packer day(LocalDate day) {
        room(Integer.BYTES).putInt(Math.toIntExact(day.toEpochDay()) ^ Integer.MIN_VALUE);
        return this;
    }

    /** Epoch milliseconds, as the difference from the time before. */
    Packer time(long millis) {
        number(millis - time);
        time = millis;
        return this;
    }

    /** As the difference from the UTC day of the last time written. */
    Packer dayNearTime(LocalDate day) {
        return number(day.toEpochDay() - Math.floorDiv(time, MILLIS_A_DAY));
    }

    /** Follows a profile. A tile's runs often cost the same as the one before, which then takes one byte. */
    Packer usageOfProfile(Usage usage) {
        return usage.equals(usages.set(latestProfile, usage))
                ? flag(true)
                : flag(false).usage(usage);
    }

    Packer usage(Usage usage) {
        return number(usage.runs())
                .number(usage.bytesScanned())
                .number(usage.bytesBilled())
                .number(usage.cost().nanos())
                .number(usage.blocksRead())
                .number(usage.blocksTotal())
                .number(usage.workMillis())
                .number(usage.check().reported())
                .number(usage.check().modelled());
    }

    Packer tally(Tally tally) {
        return number(tally.duplicates()).number(tally.ignored()).number(tally.rejected());
    }

    Packer run(CostedRun run) {
        return text(run.id())
                .time(run.finishedAt())
                .dayNearTime(run.day())
                .profile(run.profile())
                .usageOfProfile(run.usage())
                .tie(run.tie());
    }

    Packer runIfAny(@Nullable CostedRun run) {
        return run == null ? number(0) : number(1).run(run);
    }

    Packer tie(Tie tie) {
        if (tie.kind() == Tie.Kind.NONE) {
            return number(0);
        }
        return text(tie.kind().name())
                .text(tie.group())
                .number(tie.startedAt())
                .number(tie.endedAt())
                .number(tie.nanosAnHour());
    }

    Packer profile(Profile profile) {
        latestProfile = profiles.getOrDefault(profile, usages.size());
        number(latestProfile);
        if (latestProfile == usages.size()) {
            profiles.put(profile, latestProfile);
            usages.add(Usage.ZERO);
            bytes(PackedProfiles.pack(profile));
        }
        return this;
    }

    int size() {
        return buffer.position();
    }

    byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * (buffer.position() + bytes)).put(buffer.flip());
        }
        return buffer;
    }
}
