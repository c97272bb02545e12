package dev.scanmeter.bench.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DateTimeUtil;

/** Has Iceberg commit tables in memory, and saves their metadata. No data file is written. */
final class IcebergFiles {
    private static final Namespace SHOP = Namespace.of("shop");

    private IcebergFiles() {}

    /** Each table has manifests of its own, since copies would be read only once. */
    static void write(List<Path> directories, int blocks) throws IOException {
        Schema schema = schema();
        PartitionSpec spec =
                PartitionSpec.builderFor(schema).identity("event_date").build();
        try (InMemoryCatalog catalog = new InMemoryCatalog()) {
            catalog.initialize("bench", Map.of());
            catalog.createNamespace(SHOP);
            List<Table> tables = directories.parallelStream()
                    .map(directory -> TableIdentifier.of(SHOP, String.valueOf(directory.getFileName())))
                    .map(name -> filled(catalog.createTable(name, schema, spec), blocks))
                    .toList();
            for (int at = 0; at < tables.size(); at++) {
                save(tables.get(at), Files.createDirectories(directories.get(at).resolve("metadata")));
            }
        }
    }

    private static Table filled(Table table, int blocks) {
        for (IntStream commit : LakeFile.commits(blocks)) {
            AppendFiles append = table.newFastAppend();
            commit.forEach(number -> append.appendFile(entry(table, LakeFile.of(number))));
            append.commit();
        }
        return table;
    }

    private static Schema schema() {
        List<NestedField> fields =
                new ArrayList<>(List.of(NestedField.optional(1, "event_date", Types.DateType.get())));
        for (LakeFile.Column column : LakeFile.of(0).columns()) {
            fields.add(
                    NestedField.optional(fields.size() + 1, column.name(), Types.fromPrimitiveString(column.type())));
        }
        return new Schema(fields);
    }

    private static DataFile entry(Table table, LakeFile file) {
        Map<Integer, Long> sizes = new HashMap<>();
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        for (LakeFile.Column column : file.columns()) {
            NestedField field = table.schema().findField(column.name());
            sizes.put(field.fieldId(), file.rows() * column.width());
            values.put(field.fieldId(), file.rows());
            nulls.put(field.fieldId(), 0L);
            lower.put(field.fieldId(), bound(field, column.min()));
            upper.put(field.fieldId(), bound(field, column.max()));
        }
        return DataFiles.builder(table.spec())
                .withPath(table.location() + "/data/" + file.path())
                .withPartitionPath(file.directory())
                .withFileSizeInBytes(file.bytes())
                .withMetrics(new Metrics(file.rows(), sizes, values, nulls, Map.of(), lower, upper))
                .build();
    }

    private static ByteBuffer bound(NestedField field, Object value) {
        return Conversions.toByteBuffer(
                field.type(), value instanceof Instant time ? DateTimeUtil.microsFromInstant(time) : value);
    }

    private static void save(Table table, Path directory) throws IOException {
        List<String> locations = new ArrayList<>();
        locations.add(((HasTableOperations) table).operations().current().metadataFileLocation());
        for (Snapshot snapshot : table.snapshots()) {
            locations.add(snapshot.manifestListLocation());
        }
        for (ManifestFile manifest : table.currentSnapshot().dataManifests(table.io())) {
            locations.add(manifest.path());
        }
        for (String location : locations) {
            try (InputStream content = table.io().newInputFile(location).newStream()) {
                Files.copy(content, directory.resolve(location.substring(location.lastIndexOf('/') + 1)));
            }
        }
    }
}
