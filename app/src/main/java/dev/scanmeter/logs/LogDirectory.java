package dev.scanmeter.logs;

import dev.scanmeter.files.ByteSource;
import dev.scanmeter.model.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The logs in a directory and below it, in the order of their names, with one open at a time. */
final class LogDirectory implements Records {
    private final List<Path> files;
    private final Function<Path, LogFile> opener;

    /** Fails at once if a file is no log, so that a total never lacks one unnoticed. */
    LogDirectory(Path directory, Function<Path, LogFile> opener) {
        this.files = filesIn(directory);
        this.opener = opener;
        if (files.isEmpty()) {
            throw new InputException(directory + " is a directory with no logs in it.");
        }
        files.forEach(file -> opener.apply(file).close());
    }

    @Override
    public void forEach(Consumer<LogRecord> out) {
        for (Path path : files) {
            try (LogFile file = opener.apply(path)) {
                file.forEach(out);
            }
        }
    }

    private static List<Path> filesIn(Path directory) {
        try (Stream<Path> paths = Files.walk(directory, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(path -> Files.isRegularFile(path) && !isHidden(directory.relativize(path)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw ByteSource.unreadable(directory.toString(), e);
        } catch (UncheckedIOException e) {
            throw ByteSource.unreadable(directory.toString(), Objects.requireNonNull(e.getCause()));
        }
    }

    /** Exporters leave markers such as {@code _SUCCESS} beside their files. */
    private static boolean isHidden(Path relative) {
        for (Path part : relative) {
            if (part.toString().startsWith(".") || part.toString().startsWith("_")) {
                return true;
            }
        }
        return false;
    }
}
