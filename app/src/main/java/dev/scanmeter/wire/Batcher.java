package dev.scanmeter.wire;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Packs items into messages that each stand alone and stay near one size. */
final class Batcher {
    private static final int MESSAGE_BYTES = 768 * 1024;

    private final Consumer<byte[]> out;
    private @Nullable Packer message;

    Batcher(Consumer<byte[]> out) {
        this.out = out;
    }

    /** Where to write the next whole item. */
    Packer next() {
        if (message != null && message.size() >= MESSAGE_BYTES) {
            flush();
        }
        if (message == null) {
            message = new Packer();
        }
        return message;
    }

    void flush() {
        if (message != null) {
            out.accept(message.toBytes());
            message = null;
        }
    }
}
