package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.ledger.Tie;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.Usage;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.utils.internals.ByteUtils;
import org.jspecify.annotations.Nullable;

/** Reads a message that {@link Packer} wrote, in the order written. */
final class Unpacker {
    private final List<Profile> profiles = new ArrayList<>();
    private final List<Usage> usages = new ArrayList<>();
    private final ByteBuffer buffer;
    private int latestProfile;
    private long time;
    private long epochDay;
    private LocalDate day = LocalDate.EPOCH;

    Unpacker(byte[] message) {
        buffer = ByteBuffer.wrap(message);
        FormatException.checkVersion("monitor's state", count(), Packer.VERSION);
    }

    boolean hasMore() {
        return buffer.hasRemaining();
    }

    long number() {
        return ByteUtils.readVarlong(buffer);
    }

    int count() {
        return Math.toIntExact(number());
    }

    boolean flag() {
        return number() == 1;
    }

    long fixed() {
        return buffer.getLong();
    }

    String text() {
        int length = count();
        if (length == 0) {
            return "";
        }
        String text = new String(buffer.array(), buffer.position(), length, UTF_8);
        buffer.position(buffer.position() + length);
        return text;
    }

    byte[] bytes() {
        byte[] bytes = new byte[count()];
        buffer.get(bytes);
        return bytes;
    }

    LocalDate day() {
        return LocalDate.ofEpochDay(buffer.getInt() ^ Integer.MIN_VALUE);
    }

    long time() {
        time += number();
        return time;
    }

    LocalDate dayNearTime() {
        long wanted = Math.floorDiv(time, Packer.MILLIS_A_DAY) + number();
        if (wanted != epochDay) {
            epochDay = wanted;
            day = LocalDate.ofEpochDay(wanted);
        }
        return day;
    }

    Usage usageOfProfile() {
        if (!flag()) {
            usages.set(latestProfile, usage());
        }
        return usages.get(latestProfile);
    }

    Usage usage() {
        return new Usage(
                number(),
                number(),
                number(),
                new Money(number()),
                number(),
                number(),
                number(),
                Usage.ModelCheck.of(number(), number()));
    }

    Tally tally() {
        return new Tally(number(), number(), number());
    }

    CostedRun run() {
        return new CostedRun(text(), time(), dayNearTime(), profile(), usageOfProfile(), tie());
    }

    @Nullable
    CostedRun runIfAny() {
        return number() == 0 ? null : run();
    }

    Tie tie() {
        String kind = text();
        return kind.isEmpty() ? Tie.NONE : new Tie(Tie.Kind.valueOf(kind), text(), number(), number(), number());
    }

    Profile profile() {
        latestProfile = count();
        if (latestProfile == profiles.size()) {
            usages.add(Usage.ZERO);
            int length = count();
            profiles.add(PackedProfiles.unpack(buffer.array(), buffer.position(), length));
            buffer.position(buffer.position() + length);
        }
        return profiles.get(latestProfile);
    }

    /** A count, then that many items. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = count(); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }
}
