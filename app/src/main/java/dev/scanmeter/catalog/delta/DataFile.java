package dev.scanmeter.catalog.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.catalog.lake.Directories;
import dev.scanmeter.model.InputException;
import java.nio.file.Path;

/**
 * What an {@code add} action says.
 *
 * @param path without its escapes
 * @param stats as JSON, which takes less memory than its tree; empty if there are none
 * @param deletedRows how many of its rows a deletion vector hides
 */
record DataFile(String path, JsonNode partitionValues, long size, long written, String stats, long deletedRows) {
    static DataFile of(JsonNode add, Path source) {
        long size = add.path("size").asLong(-1);
        if (!add.path("path").isTextual() || size < 0) {
            throw new InputException(source + " adds a file without a path or a size.");
        }
        return new DataFile(
                pathOf(add),
                add.path("partitionValues"),
                size,
                add.path("modificationTime").asLong(),
                add.hasNonNull("stats")
                        ? add.path("stats").asText()
                        : add.path("stats_parsed").toString(),
                add.path("deletionVector").path("cardinality").asLong());
    }

    static String pathOf(JsonNode action) {
        return Directories.unescape(action.path("path").asText());
    }
}
