package dev.scanmeter.cli;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.scanmeter.model.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.UUID;
import org.apache.kafka.common.utils.Utils;

/** One instance's files. It is locked while in use, and what is in it is readable only by its owner: it holds SQL. */
final class DataDirectory implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    DataDirectory(Path root) {
        this.root = root.toAbsolutePath();
        try {
            lock = FileChannel.open(Files.createDirectories(root).resolve("lock"), CREATE, WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new InputException(
                        "Another Scanmeter process is using " + root + ": stop it, or choose another --data-dir.");
            }
        } catch (IOException e) {
            throw new InputException(
                    "The data directory " + root + " cannot be written ("
                            + e.getClass().getSimpleName() + "): choose another --data-dir.",
                    e);
        }
    }

    static Path lasting() {
        String shared = Objects.requireNonNullElse(System.getenv("XDG_DATA_HOME"), "");
        return (shared.isEmpty() ? Path.of(System.getProperty("user.home"), ".local", "share") : Path.of(shared))
                .resolve("scanmeter");
    }

    /** One that is removed when the work ends. */
    static Path temporary(String prefix, Lifetime lifetime) {
        try {
            Path directory = Files.createTempDirectory(prefix);
            lifetime.own(() -> Utils.delete(directory.toFile()));
            return directory;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The embedded broker's topics: the only thing here that cannot be rebuilt. */
    Path kafka() {
        return folder("kafka");
    }

    /** Local copies of what one set of topics holds. */
    Path stateOf(String topics, int generation) {
        return folder("state-" + topics + "-g" + generation);
    }

    /** Removes the local copies of these topics' other generations. */
    void keepOnly(String topics, int generation) {
        Path kept = stateOf(topics, generation);
        try (DirectoryStream<Path> copies = Files.newDirectoryStream(root, "state-" + topics + "-g*")) {
            for (Path copy : copies) {
                if (!copy.equals(kept)) {
                    Utils.delete(copy.toFile());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A name for this instance that lasts through restarts. */
    String instance() {
        Path file = root.resolve("instance");
        try {
            if (!Files.exists(file) || Files.size(file) == 0) {
                Files.writeString(file, UUID.randomUUID().toString());
            }
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private Path folder(String name) {
        try {
            return Files.createDirectories(
                    root.resolve(name),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
