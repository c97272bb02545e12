package dev.scanmeter.bench.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a Parquet table in Hive's directories. DuckDB writes the first day's files, and later days link to those. */
final class ParquetFiles {
    private ParquetFiles() {}

    static void write(Path table, int blocks) throws IOException, SQLException {
        Files.createDirectories(table.resolve(LakeFile.of(0).directory()));
        run(IntStream.range(0, Math.min(blocks, LakeFile.A_DAY))
                .mapToObj(number -> copy(LakeFile.of(number), table))
                .collect(Collectors.joining(";\n")));
        for (int number = LakeFile.A_DAY; number < blocks; number++) {
            LakeFile file = LakeFile.of(number);
            if (number % LakeFile.A_DAY == 0) {
                Files.createDirectory(table.resolve(file.directory()));
            }
            Files.createLink(
                    table.resolve(file.path()),
                    table.resolve(LakeFile.of(number % LakeFile.A_DAY).path()));
        }
    }

    /** Runs statements in a DuckDB of their own. */
    static void run(String sql) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Two rows are enough to give each column its bounds. */
    private static String copy(LakeFile file, Path table) {
        String columns = file.columns().stream()
                .map(column -> Stream.of(column.min(), column.max())
                        .map(value -> "'" + value + "'::" + column.type())
                        .collect(Collectors.joining(", ", "unnest([", "]) AS " + column.name())))
                .collect(Collectors.joining(", "));
        return "COPY (SELECT " + columns + ") TO '" + table.resolve(file.path()) + "' (FORMAT parquet)";
    }
}
