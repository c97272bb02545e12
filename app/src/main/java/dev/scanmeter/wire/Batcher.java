package dev.scanmeter.wire;

import java.util.function.Consumer;

/** Packs items into messages that each stand alone and stay near one size. */
final class Batcher {
    static final int MESSAGE_BYTES = 768 * 1024;

    private final Consumer<byte[]> out;
    private Packer message = new Packer();
    private boolean empty = true;

    Batcher(Consumer<byte[]> out) {
        this.out = out;
    }

    /** Where to write the next whole item. */
    Packer next() {
        if (message.size() >= MESSAGE_BYTES) {
            flush();
        }
        empty = false;
        return message;
    }

    void flush() {
        if (!empty) {
            out.accept(message.toBytes());
            message = message.overwritten();
            empty = true;
        }
    }
}
