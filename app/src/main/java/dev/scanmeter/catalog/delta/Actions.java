package dev.scanmeter.catalog.delta;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.scanmeter.catalog.lake.StoredFile;
import dev.scanmeter.model.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads the actions in a file of the log, as JSON whichever way they are stored. */
final class Actions {
    private static final ObjectReader TREES = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .readerFor(JsonNode.class);

    private Actions() {}

    static boolean isJson(Path file) {
        return file.toString().endsWith(".json");
    }

    static void forEach(Path file, Consumer<JsonNode> consumer) {
        if (isJson(file)) {
            first(file, action -> {
                consumer.accept(action);
                return false;
            });
        } else {
            CheckpointRows.forEach(file, consumer);
        }
    }

    /** Reads a JSON file only as far as it must. */
    static Optional<JsonNode> first(Path file, Predicate<JsonNode> wanted) {
        try (InputStream bytes = Files.newInputStream(file);
                MappingIterator<JsonNode> actions = TREES.readValues(bytes)) {
            if (!actions.hasNextValue()) {
                throw new InputException(file + " is empty, which a commit never is.");
            }
            while (actions.hasNextValue()) {
                JsonNode action = actions.nextValue();
                if (!action.isObject()) {
                    throw new InputException(file + " holds something other than Delta actions.");
                }
                if (wanted.test(action)) {
                    return Optional.of(action);
                }
            }
            return Optional.empty();
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNr();
            throw new InputException(file + " is cut short or is not valid JSON" + line + ".", e);
        } catch (IOException e) {
            throw StoredFile.unreadable(file, e);
        }
    }

    /** The JSON that an action holds inside a string; a missing node if it is not valid. */
    static JsonNode embedded(String text) {
        try {
            return TREES.readTree(text);
        } catch (JsonProcessingException invalid) {
            return MissingNode.getInstance();
        }
    }
}
