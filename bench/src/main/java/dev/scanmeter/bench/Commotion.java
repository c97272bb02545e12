package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Log;
import dev.scanmeter.bench.rig.Monitor;
import dev.scanmeter.bench.rig.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** What goes on around a monitor in use: every second its table changes, and its metrics and its page's figures are fetched. */
final class Commotion {
    static final String SETTINGS = "reload_tables: 1s";
    static final List<String> POLLED = List.of("/metrics", "/api/overview?month=" + Log.OCTOBER, "/api/version");

    private final Path blocks;
    private final String original;
    private int changes;

    Commotion(Rig rig) throws IOException {
        original = Files.readString(Rig.demo("blocks.csv"));
        blocks = Files.writeString(rig.newDirectory().resolve("blocks.csv"), original);
    }

    Path blocks() {
        return blocks;
    }

    /** It goes on until the monitor ends. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for either.
    void surround(Monitor monitor) {
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        thread.scheduleWithFixedDelay(
                () -> {
                    change();
                    POLLED.forEach(monitor::answers);
                },
                1,
                1,
                TimeUnit.SECONDS);
        monitor.process().whenEnded(thread::shutdownNow);
    }

    /** The new block takes effect now, long after the log's runs, so the totals stay as they are. */
    private void change() {
        String block = "2026-11-01,1," + ++changes + ",1,40,8,8,8,8,8,8,8,8\n";
        try {
            Path next = Files.writeString(blocks.resolveSibling("next"), original + block);
            Files.move(next, blocks, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
