package dev.scanmeter.catalog.lake;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.scanmeter.model.InputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A file as it was when it was looked at. Equal ones are taken to have the same content. */
public record StoredFile(Path path, long size, Instant modified) {
    private static final Duration FORGOTTEN_AFTER = Duration.ofDays(2);

    /** Empty if there is no such file. */
    public static Optional<StoredFile> find(Path path) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return Optional.of(new StoredFile(
                    path, attributes.size(), attributes.lastModifiedTime().toInstant()));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw unreadable(path, e);
        }
    }

    /** Reads a file only once while it is unchanged, as far as memory allows. Safe for any thread. */
    public static <T> Function<StoredFile, T> remembering(Function<StoredFile, T> reader) {
        return Caffeine.newBuilder()
                .softValues()
                .expireAfterAccess(FORGOTTEN_AFTER)
                .<StoredFile, T>build(reader::apply)::get;
    }

    public static InputException unreadable(Path path, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new InputException(path + " does not exist.", cause);
        }
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new InputException(path + " cannot be read: " + reason + ".", cause);
    }
}
