package dev.scanmeter.logs;

import java.util.function.Consumer;

/** The records that one file holds, in order. They can be gone through once. */
interface Records {
    void forEach(Consumer<LogRecord> out);
}
