package dev.scanmeter.bench.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** A vendor's record with blanks, written {@code <<name>>}, kept among the resources. */
public final class Form implements Function<Event, String> {
    /** Text and the names of blanks in turn. */
    private final List<String> parts;

    public Form(String resource) {
        try (InputStream in = Objects.requireNonNull(Form.class.getResourceAsStream("/forms/" + resource))) {
            parts = List.of(new String(in.readAllBytes(), UTF_8)
                    .replaceAll("\\s*\n\\s*", "")
                    .split("<<|>>", 0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String apply(Event event) {
        StringBuilder record = new StringBuilder();
        for (int at = 0; at < parts.size(); at++) {
            record.append(at % 2 == 0 ? parts.get(at) : blank(parts.get(at), event));
        }
        return record.toString();
    }

    private static Object blank(String name, Event event) {
        return switch (name) {
            case "id" -> event.id();
            case "start" -> event.finishedAt().minusMillis(event.noise() % 9000);
            case "end" -> event.finishedAt();
            case "end_millis" -> event.finishedAt().toEpochMilli();
            case "user" -> event.user();
            case "dashboard" -> event.tile() / 10;
            case "tile" -> event.tile() % 10;
            case "sql" -> event.sql();
            case "marked_sql" -> event.markedSql();
            case "bytes" -> event.bytesScanned();
            case "number" -> event.noise() % 9000;
            default -> throw new IllegalArgumentException("A form has the unknown blank " + name + ".");
        };
    }
}
