package dev.scanmeter.bench;

import com.alibaba.druid.DbType;
import com.alibaba.druid.sql.SQLUtils;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Stopwatch;
import dev.scanmeter.bench.rig.Table;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Fingerprint;
import dev.scanmeter.sql.NotUnderstood;
import dev.scanmeter.sql.Template;
import dev.scanmeter.sql.Views;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The whole analysis of SQL, with no cache, against the parser alone. Only queries that both accept are timed. */
final class Analysis {
    private static final JsonMapper JSON = new JsonMapper();

    private record Query(String sql, Dialect dialect, DbType grammar) {}

    private Analysis() {}

    /** Each JSON Lines file in the directory holds runs whose {@code warehouse} is the name of a dialect. */
    static void measure(Rig rig, Path directory) throws Exception {
        Map<String, List<Query>> byFile = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.filter(each -> each.toString().endsWith(".jsonl"))
                    .sorted()
                    .toList()) {
                byFile.put(file.getFileName().toString(), read(file));
            }
        }
        List<Query> all = byFile.values().stream().flatMap(List::stream).toList();
        byFile.put("All", all);
        Stopwatch.microsEach(rig.scaled(12_000), () -> each(all, Analysis::analyse) + each(all, Analysis::parse));
        Table table = new Table(
                "SQL never seen before, in microseconds a query",
                "File | Queries | The whole analysis | The bare parse | Ratio",
                "%s | %d | %,.0f | %,.0f | %.1f");
        for (Map.Entry<String, List<Query>> file : byFile.entrySet()) {
            List<Query> queries = file.getValue();
            Figure whole = new Figure();
            Figure bare = new Figure();
            for (int round = 0; round < rig.rounds(); round++) {
                whole.add(Stopwatch.microsEach(400, () -> each(queries, Analysis::analyse)) / queries.size());
                bare.add(Stopwatch.microsEach(200, () -> each(queries, Analysis::parse)) / queries.size());
            }
            table.row(file.getKey(), queries.size(), whole.median(), bare.median(), whole.median() / bare.median());
        }
    }

    private static List<Query> read(Path file) throws IOException {
        List<Query> queries = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            JsonNode run = JSON.readTree(line);
            String engine = run.path("warehouse").asText();
            Query query = new Query(
                    run.path("sql").asText(), Dialect.valueOf(engine.toUpperCase(Locale.ROOT)), DbType.of(engine));
            if (parse(query) >= 0 && analyse(query) >= 0) {
                queries.add(query);
            }
        }
        return queries;
    }

    private static int each(List<Query> queries, ToIntFunction<Query> work) {
        return queries.stream().mapToInt(work).sum();
    }

    /** From the text to its pattern, tables and scans. Negative if it is refused. */
    private static int analyse(Query query) {
        try {
            String template = Fingerprint.of(query.sql(), query.dialect()).template();
            return Template.parse(template, query.dialect(), Views.NONE)
                    .statements(Map.of())
                    .size();
        } catch (NotUnderstood refusal) {
            return -1;
        }
    }

    private static int parse(Query query) {
        try {
            return SQLUtils.parseStatements(query.sql(), query.grammar()).size();
        } catch (RuntimeException refusal) {
            return -1;
        }
    }
}
