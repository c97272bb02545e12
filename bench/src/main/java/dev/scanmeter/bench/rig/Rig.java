package dev.scanmeter.bench.rig;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** A scratch directory, and the means to start programs in it. */
public final class Rig implements AutoCloseable {
    private static final Path HOME = Path.of(System.getProperty("scanmeter.home", "."));

    /** A peer's heap never has to grow, and its young generation is large. Scanmeter gets only its launcher's options. */
    private static final List<String> PEERS_OPTIONS = List.of(
            "-XX:+UseParallelGC",
            "-XX:+IgnoreUnrecognizedVMOptions",
            "-XX:+UseTransparentHugePages",
            "-Xms4g",
            "-Xmx4g",
            "-Xmn2g");

    private final Path directory = Files.createTempDirectory("scanmeter-bench");
    private final int rounds;
    private final double scale;

    /** What a command printed, and how long it took from start to end. */
    public record Outcome(String output, double seconds) {}

    /** Takes how often each figure is measured, and a factor for the size of the inputs. */
    public Rig(int rounds, double scale) throws IOException {
        this.rounds = rounds;
        this.scale = scale;
    }

    /** A file of the demo's. */
    public static Path demo(String name) {
        return HOME.resolve("data").resolve(name).toAbsolutePath();
    }

    public int rounds() {
        return rounds;
    }

    public int scaled(int count) {
        return (int) Math.max(1, Math.round(count * scale));
    }

    public Path newDirectory() throws IOException {
        return Files.createTempDirectory(directory, "");
    }

    /** Starts the launcher, as a user does. */
    public Child scanmeter(Object... arguments) throws IOException {
        return start(launcher(arguments));
    }

    public Outcome time(Object... arguments) throws IOException, InterruptedException {
        return time(launcher(arguments));
    }

    public Outcome timeInHeap(String size, Object... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = launcher(arguments);
        command.environment().merge("JAVA_OPTS", "-Xmx" + size, (own, heap) -> own + " " + heap);
        return time(command);
    }

    /** Any jars that the build put in a directory of the program's name go first on its class path. */
    public Child peer(Class<?> program, Object... arguments) throws IOException {
        String classPath = Path.of(System.getProperty("bench.first", ""), program.getSimpleName(), "*")
                + File.pathSeparator
                + System.getProperty("java.class.path");
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return start(command(Stream.of(
                        List.of(java), PEERS_OPTIONS, List.of("-cp", classPath, program.getName()), List.of(arguments))
                .flatMap(List::stream)));
    }

    @Override
    public void close() throws IOException {
        Utils.delete(directory.toFile());
    }

    private Outcome time(ProcessBuilder command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        try (Child child = start(command)) {
            return new Outcome(child.output(), Figure.secondsSince(start));
        }
    }

    private Child start(ProcessBuilder command) throws IOException {
        return new Child(command, Files.createTempFile(directory, "", ".log"));
    }

    private static ProcessBuilder launcher(Object... arguments) {
        return command(Stream.concat(Stream.of(HOME.resolve("scanmeter")), Stream.of(arguments)));
    }

    private static ProcessBuilder command(Stream<?> words) {
        return new ProcessBuilder(words.map(String::valueOf).toList());
    }
}
