package dev.scanmeter.bench.rig;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/** A Java process whose output goes to a file. Closing it kills it. */
public final class Child implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private final Process process;
    private final Path log;

    Child(ProcessBuilder command, Path log) throws IOException {
        this.log = log;
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    /** Of all its threads, the collector's and the compiler's too. */
    public double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    /** Runs {@code $BENCH_PROFILER ACTION PID} if that variable is set, as async-profiler's command takes them. */
    public void profiler(String action) throws IOException, InterruptedException {
        String profiler = System.getenv("BENCH_PROFILER");
        if (profiler != null) {
            new ProcessBuilder(profiler, action, Long.toString(process.pid()))
                    .inheritIO()
                    .start()
                    .waitFor();
        }
    }

    /** What a full collection leaves: the last figure of a histogram of the live objects. */
    public long liveHeapBytes() throws IOException {
        Path jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd");
        Process histogram =
                new ProcessBuilder(jcmd.toString(), Long.toString(process.pid()), "GC.class_histogram").start();
        String text = new String(histogram.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
        return Long.parseLong(text.substring(text.lastIndexOf(' ') + 1));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for the action.
    public void whenEnded(Runnable action) {
        process.onExit().thenRun(action);
    }

    /** Asks again and again without a pause, so the condition must block for a moment itself. */
    public void await(BooleanSupplier condition) throws IOException {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("A process ended, or made no progress:\n" + Files.readString(log));
            }
        }
    }

    /** Waits for it to end well, and returns what it printed. */
    String output() throws IOException, InterruptedException {
        if (process.waitFor() != 0) {
            throw new IllegalStateException("A command failed:\n" + Files.readString(log));
        }
        return Files.readString(log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
