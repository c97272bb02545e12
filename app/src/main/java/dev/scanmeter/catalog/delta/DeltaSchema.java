package dev.scanmeter.catalog.delta;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.catalog.lake.LakeBlocks;
import dev.scanmeter.model.InputException;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The columns of one version of a table, and how they arrange it. */
final class DeltaSchema {
    private static final int USUAL_CUT = 32;

    private final String mapping;
    private final int stringsCutAt;
    private final List<DeltaColumn> stored = new ArrayList<>();
    private final List<DeltaColumn> partitionColumns = new ArrayList<>();
    private final List<String> clusterBy = new ArrayList<>();

    DeltaSchema(JsonNode metadata, JsonNode clusteringColumns, String place) {
        JsonNode settings = metadata.path("configuration");
        mapping = settings.path("delta.columnMapping.mode").asText().toLowerCase(Locale.ROOT);
        stringsCutAt = Math.min(
                USUAL_CUT, settings.path("delta.dataSkippingStringPrefixLength").asInt(USUAL_CUT));
        collect(Actions.embedded(metadata.path("schemaString").asText()), "", List.of());
        if (stored.isEmpty()) {
            throw new InputException(place + " has no readable schema.");
        }
        for (JsonNode key : metadata.path("partitionColumns")) {
            DeltaColumn column = stored.stream()
                    .filter(candidate -> candidate.name().equals(Names.normal(key.asText())))
                    .findFirst()
                    .orElseThrow(() -> new InputException(
                            place + " is partitioned by " + key.asText() + ", which is not in its schema."));
            stored.remove(column);
            partitionColumns.add(column);
        }
        for (JsonNode path : clusteringColumns) {
            List<String> physical = path.isArray()
                    ? path.valueStream().map(JsonNode::asText).toList()
                    : List.of(path.asText().split("\\.", -1));
            stored.stream()
                    .filter(column -> column.physical().equals(physical))
                    .forEach(column -> clusterBy.add(column.name()));
        }
    }

    /** The columns that take up bytes. */
    List<DeltaColumn> stored() {
        return stored;
    }

    List<DeltaColumn> partitionColumns() {
        return partitionColumns;
    }

    int stringsCutAt() {
        return stringsCutAt;
    }

    Layout layout() {
        return LakeBlocks.layout(
                partitionColumns.stream().map(DeltaColumn::name).toList(), clusterBy);
    }

    private void collect(JsonNode struct, String prefix, List<String> parent) {
        for (JsonNode field : struct.path("fields")) {
            String logical = field.path("name").asText();
            JsonNode metadata = field.path("metadata");
            String own = mapping.equals("name") || mapping.equals("id")
                    ? metadata.path("delta.columnMapping.physicalName").asText(logical)
                    : logical;
            List<String> physical =
                    Stream.concat(parent.stream(), Stream.of(own)).toList();
            JsonNode type = field.path("type");
            String typeName = (type.isObject() ? type.path("type") : type).asText();
            String name = prefix + Names.normal(logical);
            if (typeName.equals("struct")) {
                collect(type, name + ".", physical);
            } else {
                OptionalInt id = mapping.equals("id")
                        ? OptionalInt.of(metadata.path("delta.columnMapping.id").asInt())
                        : OptionalInt.empty();
                stored.add(new DeltaColumn(name, physical, id, typeName.replaceFirst("\\(.*", ""), metadata));
            }
        }
    }
}
