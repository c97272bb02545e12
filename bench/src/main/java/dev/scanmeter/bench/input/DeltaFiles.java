package dev.scanmeter.bench.input;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a Delta table's log. No data file is written. */
final class DeltaFiles {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String LOG = "_delta_log";
    private static final long CREATED = Instant.parse("2026-10-01T00:00:00Z").toEpochMilli();
    private static final String CHECKPOINT = """
            COPY (FROM read_json('%s', format = 'newline_delimited', columns = {
                protocol: 'STRUCT(minReaderVersion INT, minWriterVersion INT)',
                metaData: 'STRUCT(id TEXT, schemaString TEXT, partitionColumns TEXT[])',
                "add": 'STRUCT(path TEXT, partitionValues MAP(TEXT, TEXT), size BIGINT, modificationTime BIGINT,
                               dataChange BOOLEAN, stats TEXT)'})
              WHERE protocol IS NOT NULL OR metaData IS NOT NULL OR "add" IS NOT NULL)
            TO '%s' (FORMAT parquet)
            """;

    private DeltaFiles() {}

    static void writeCommits(Path table, int blocks) throws IOException {
        Path log = Files.createDirectories(table.resolve(LOG));
        List<IntStream> commits = LakeFile.commits(blocks);
        for (int version = 0; version < commits.size(); version++) {
            List<String> actions = new ArrayList<>();
            actions.add(action("commitInfo", NODES.objectNode().put("timestamp", CREATED + 60_000L * version)));
            if (version == 0) {
                actions.add(action(
                        "protocol",
                        NODES.objectNode().put("minReaderVersion", 1).put("minWriterVersion", 2)));
                actions.add(action("metaData", metadata()));
            }
            commits.get(version).forEach(number -> actions.add(action("add", add(LakeFile.of(number)))));
            Files.write(fileOf(log, version, "json"), actions);
        }
    }

    /** Of the last commit, so that no commit has to be replayed. */
    static void writeCheckpoint(Path table) throws IOException, SQLException {
        Path log = table.resolve(LOG);
        try (Stream<Path> commits = Files.list(log)) {
            ParquetFiles.run(CHECKPOINT.formatted(
                    log.resolve("*.json"), fileOf(log, commits.count() - 1, "checkpoint.parquet")));
        }
    }

    private static Path fileOf(Path log, long version, String extension) {
        return log.resolve(String.format(Locale.ROOT, "%020d.%s", version, extension));
    }

    private static String action(String name, ObjectNode content) {
        return NODES.objectNode().set(name, content).toString();
    }

    private static ObjectNode metadata() {
        ObjectNode schema = NODES.objectNode().put("type", "struct");
        ArrayNode fields = schema.putArray("fields");
        fields.addObject().put("name", "event_date").put("type", "date");
        LakeFile.of(0)
                .columns()
                .forEach(column -> fields.addObject().put("name", column.name()).put("type", column.type()));
        ObjectNode metadata = NODES.objectNode().put("id", "events").put("schemaString", schema.toString());
        metadata.putArray("partitionColumns").add("event_date");
        return metadata;
    }

    private static ObjectNode add(LakeFile file) {
        ObjectNode stats = NODES.objectNode().put("numRecords", file.rows());
        for (LakeFile.Column column : file.columns()) {
            stats.withObjectProperty("minValues").putPOJO(column.name(), bound(column.min()));
            stats.withObjectProperty("maxValues").putPOJO(column.name(), bound(column.max()));
            stats.withObjectProperty("nullCount").put(column.name(), 0);
        }
        ObjectNode add = NODES.objectNode().put("path", file.path());
        add.putObject("partitionValues").put("event_date", file.day().toString());
        return add.put("size", file.bytes())
                .put("modificationTime", CREATED + file.number())
                .put("dataChange", true)
                .put("stats", stats.toString());
    }

    private static Object bound(Object value) {
        return value instanceof Instant ? value.toString() : value;
    }
}
