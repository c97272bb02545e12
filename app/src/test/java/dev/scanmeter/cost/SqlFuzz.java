package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Evidence;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Costs mutated queries on every engine. Its name keeps it out of the default build: run it with {@code -Dtest=SqlFuzz},
 * and set {@code fuzz.queries}, {@code fuzz.seed} or {@code fuzz.files} (JSON Lines with a field "sql", parted by commas).
 */
class SqlFuzz {
    private static final int SECONDS_OF_A_HANG = 20;
    private static final Pattern TOKEN = Pattern.compile("\\w+\\s*|\\S\\s*");
    private static final List<String> ODDITIES = List.of(
            "(",
            ")",
            "'",
            "\"",
            "`",
            "/*",
            "--",
            ";",
            "\\",
            "$",
            "\0",
            "\uD83D",
            ".",
            "::",
            "1e999999999 ",
            "99999999999999999999 ",
            "'9999-12-31' ",
            "NULL ",
            "* ",
            "-");

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));

    @Test
    void shouldGiveEveryQueryACostOrAReason() throws IOException, InterruptedException {
        List<List<String>> own = ownQueries();
        List<List<String>> others = queriesInFiles();
        Rate rate = new Rate(null, BigDecimal.ONE, null, null, null, null, null, null);
        List<Coster> costers = Stream.of(Engine.values())
                .map(engine -> Fixtures.coster(engine, rate))
                .toList();
        ExecutorService worker = Executors.newSingleThreadExecutor();
        try {
            for (int count = Integer.getInteger("fuzz.queries", 10_000); count > 0; count--) {
                // Only the project's own queries name known tables, and so reach the blocks.
                String sql = mutated(others.isEmpty() || random.nextInt(3) > 0 ? own : others);
                try {
                    worker.submit(() -> costers.forEach(coster -> check(coster, sql)))
                            .get(SECONDS_OF_A_HANG, TimeUnit.SECONDS);
                } catch (ExecutionException | TimeoutException failure) {
                    throw new AssertionError(sql, failure);
                }
            }
        } finally {
            worker.shutdownNow();
        }
    }

    private static void check(Coster coster, String sql) {
        Costing costing = coster.cost(run(sql), CATALOG);

        assertThat(costing.reason().isEmpty()).isEqualTo(costing.evidence() != Evidence.NONE);
        assertThat(costing.usage().bytesScanned()).isNotNegative();
    }

    private String mutated(List<List<String>> seeds) {
        List<String> tokens = new ArrayList<>(any(seeds));
        for (int edits = 1 + random.nextInt(3); edits > 0 && !tokens.isEmpty(); edits--) {
            int at = random.nextInt(tokens.size());
            switch (random.nextInt(7)) {
                case 0 -> tokens.remove(at);
                case 1 -> tokens.set(at, any(tokens));
                case 2 -> tokens.set(at, any(any(seeds)));
                case 3 -> tokens.add(at, any(ODDITIES));
                case 4 ->
                    tokens.addAll(
                            at, stretch(any(seeds), random.nextInt(any(seeds).size())));
                case 5 -> tokens.add(at, String.join("", stretch(tokens, at)).repeat(1 + random.nextInt(40)));
                default -> tokens.subList(at, tokens.size()).clear();
            }
        }
        return String.join("", tokens);
    }

    private List<String> stretch(List<String> tokens, int start) {
        return tokens.stream().skip(start).limit(1 + random.nextInt(8)).toList();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<List<String>> ownQueries() throws IOException {
        List<List<String>> queries = new ArrayList<>();
        for (String name : List.of(
                "cost/columns", "cost/skipping", "cost/pushdown", "cost/dialects", "sql/syntax", "sql/statements")) {
            try (InputStream in = SqlFuzz.class.getResourceAsStream("/dev/scanmeter/" + name + ".txt")) {
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> line.contains(" <- ") && !line.startsWith("#"))
                        .map(line -> line.substring(line.lastIndexOf(" <- ") + 4))
                        .map(sql -> sql.replaceAll("\\bt\\d\\b", "sales")
                                .replaceAll("\\bc[1-5]\\b", "day")
                                .replaceAll("\\bc\\d\\b", "shop"))
                        .forEach(sql -> queries.add(tokens(sql)));
            }
        }
        return queries;
    }

    private static List<List<String>> queriesInFiles() throws IOException {
        List<List<String>> queries = new ArrayList<>();
        ObjectMapper json = new ObjectMapper();
        for (String file : System.getProperty("fuzz.files", "").split(",", 0)) {
            for (String line : file.isEmpty() ? List.<String>of() : Files.readAllLines(Path.of(file))) {
                queries.add(tokens(json.readTree(line).path("sql").asText()));
            }
        }
        queries.removeIf(List::isEmpty);
        return queries;
    }

    private static List<String> tokens(String sql) {
        return TOKEN.matcher(sql).results().map(MatchResult::group).toList();
    }
}
