package dev.scanmeter.wire;

import java.time.LocalDate;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** How one type is packed and unpacked. */
record Codec<T>(BiConsumer<Packer, T> writer, Function<Unpacker, T> reader) {
    static final Codec<String> TEXT = new Codec<>(Packer::text, Unpacker::text);
    static final Codec<LocalDate> DAY = new Codec<>(Packer::day, Unpacker::day);

    byte[] write(Packer start, T value) {
        writer.accept(start, value);
        return start.toBytes();
    }
}
