package dev.scanmeter.bench.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A place that tables' metadata comes from. */
public enum Source {
    BLOCKS("Blocks CSV"),
    ICEBERG("Iceberg"),
    DELTA("Delta, from commits"),
    CHECKPOINT("Delta, from a checkpoint"),
    PARQUET("Parquet, a file for each block"),
    BIGQUERY("BigQuery's export");

    private final String title;

    Source(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Fills an empty directory with synthetic tables of so many blocks each, and returns their configuration. */
    public List<String> write(Path directory, int tables, int blocks) throws IOException, SQLException {
        List<Path> places = IntStream.range(0, tables)
                .mapToObj(table -> directory.resolve("events" + table))
                .toList();
        Path first = places.get(0);
        return switch (this) {
            case BLOCKS -> blocks(places, blocks);
            case ICEBERG -> {
                IcebergFiles.write(places, blocks);
                yield pattern("iceberg", directory);
            }
            case DELTA, CHECKPOINT -> {
                DeltaFiles.writeCommits(first, blocks);
                if (this == CHECKPOINT) {
                    DeltaFiles.writeCheckpoint(first);
                }
                linkToFirst(places);
                yield pattern("delta", directory);
            }
            case PARQUET -> {
                ParquetFiles.write(first, blocks);
                linkToFirst(places);
                yield pattern("parquet", directory);
            }
            case BIGQUERY -> {
                BigQueryExport.write(directory, tables, blocks);
                yield pattern("bigquery", directory);
            }
        };
    }

    private static List<String> blocks(List<Path> files, int blocks) throws IOException {
        List<String> entries = new ArrayList<>();
        for (Path file : files) {
            Blocks.write(file, Math.max(1, blocks / LakeFile.A_DAY), blocks);
            entries.add(Configs.table("events" + entries.size(), file));
        }
        return entries;
    }

    private static List<String> pattern(String key, Path directory) {
        return List.of("{name: shop.*, %s: '%s'}".formatted(key, directory));
    }

    private static void linkToFirst(List<Path> tables) throws IOException {
        Path first = tables.get(0);
        try (Stream<Path> tree = Files.walk(first)) {
            List<Path> entries = tree.toList();
            for (Path table : tables.subList(1, tables.size())) {
                for (Path entry : entries) {
                    Path twin = table.resolve(first.relativize(entry));
                    if (Files.isDirectory(entry)) {
                        Files.createDirectories(twin);
                    } else {
                        Files.createLink(twin, entry);
                    }
                }
            }
        }
    }
}
