package dev.scanmeter.catalog.lake;

import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.model.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The conventions of tables that are kept in directories. */
public final class Directories {
    public static final String DELTA_LOG = "_delta_log";

    private static final Pattern LONE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");

    private Directories() {}

    /** What the directory holds, in the order of the names. */
    public static List<Path> entries(Path directory) {
        if (Files.isRegularFile(directory)) {
            throw new InputException(directory + " is a file, but must be a directory.");
        }
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.sorted().toList();
        } catch (IOException e) {
            throw StoredFile.unreadable(directory, e);
        } catch (UncheckedIOException e) {
            throw StoredFile.unreadable(directory, new IOException(e.getMessage(), e));
        }
    }

    /**
     * The place of each table that a configured name stands for, by the table's name.
     *
     * @param tableAt the name of the table at an entry of the directory, if there is one
     */
    public static Map<String, Path> tables(
            String name, Path path, String format, Function<Path, Optional<String>> tableAt) {
        TablePattern pattern = new TablePattern(name);
        if (!pattern.isPattern()) {
            return Map.of(name, path);
        }
        Map<String, Path> tables = new TreeMap<>();
        for (Path entry : entries(path)) {
            Optional<String> table = isHidden(entry) ? Optional.empty() : tableAt.apply(entry);
            Path other =
                    table.map(found -> tables.put(pattern.nameOf(found), entry)).orElse(null);
            if (other != null) {
                throw new InputException(other + " and " + entry + " would be tables of the same name.");
            }
        }
        if (tables.isEmpty()) {
            throw new InputException(path + " has no " + format + " table among its subdirectories for " + name + ".");
        }
        return tables;
    }

    public static boolean isDeltaTable(Path directory) {
        return Files.isDirectory(directory.resolve(DELTA_LOG));
    }

    /** Writers keep their markers and unfinished work under such names. */
    public static boolean isHidden(Path entry) {
        String name = nameOf(entry);
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    public static String nameOf(Path entry) {
        return String.valueOf(entry.getFileName());
    }

    /** Undoes {@code %XX}. A plus, and a percent sign that starts no escape, stand for themselves. */
    public static String unescape(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        String strict = LONE_PERCENT.matcher(text).replaceAll("%25").replace("+", "%2B");
        return URLDecoder.decode(strict, StandardCharsets.UTF_8);
    }
}
