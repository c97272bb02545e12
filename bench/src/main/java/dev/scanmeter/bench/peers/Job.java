package dev.scanmeter.bench.peers;

import java.nio.file.Path;

/** A peer's command line. It reads {@link #runs}, and writes the other two topics. */
public record Job(String broker, String prefix, Path config, Path directory) {
    static final int THREADS = Runtime.getRuntime().availableProcessors();

    static Job of(String[] arguments) {
        return new Job(arguments[0], arguments[1], Path.of(arguments[2]), Path.of(arguments[3]));
    }

    public Object[] arguments() {
        return new Object[] {broker, prefix, config, directory};
    }

    public String runs() {
        return prefix + ".runs";
    }

    public String costed() {
        return prefix + ".costed";
    }

    public String spend() {
        return prefix + ".spend";
    }
}
