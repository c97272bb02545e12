package dev.scanmeter.cli;

import static dev.scanmeter.Shop.costing;
import static dev.scanmeter.Shop.run;
import static dev.scanmeter.Shop.sql;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.Shop;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BillsTest {
    private Shop shop;
    private Path config;
    private Path log;

    @BeforeEach
    void write(@TempDir Path directory) {
        shop = new Shop(directory);
        shop.config();
        config = shop.write("bills.yaml", """
                warehouses:
                  - {name: main, rates: [{per_tib: 1, free_per_month: 3TiB}], tables: [{name: sales, blocks: sales.csv}]}
                  - {name: lake, engine: databricks, rates: [{per_credit: 0.5}], compute_sizes: {abc: Small}}
                """);
        log = shop.write(
                "runs.jsonl",
                run("a", "2026-09-30", "ops", costing(1)),
                run("b", "2026-10-01", "ops", costing(2)),
                run("c", "2026-10-02", "sales", sql("SELECT amount FROM sales")));
    }

    @Test
    void shouldShowTheFreeTierAsALineOfItsOwn() {
        Command report = report("--month=2026-10");

        assertThat(report.column("cost"))
                .containsExactly(entry("sales", 3.0), entry("ops", 2.0), entry("(free tier)", -3.0));
        assertThat(report.json().at("/total/cost").asDouble()).isEqualTo(2);
        assertThat(report.json().at("/basis/reported/cost").asDouble()).isEqualTo(2);
        assertThat(report.json().at("/basis/modelled/cost").asDouble()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"--top=9, 2", "--since=2026-10-02, 2", "--where=warehouse=main, 2", "--where=dashboard=ops, 3"})
    void shouldUseTheFreeBytesUpFromEachMonthsStart(String flag, double total) {
        assertThat(report(flag).json().at("/total/cost").asDouble()).isEqualTo(total);
    }

    @Test
    void shouldPriceTimeByTheConfiguredSizeAndCallItProvisional() {
        String hour = "\"warehouse\":\"lake\",\"started_at\":\"2026-10-01T11:00:00Z\",\"bytes_scanned\":5,\"compute\":";
        log = shop.write(
                "timed.jsonl",
                run("a", "2026-10-01", "ops", hour + "\"abc\""),
                run("b", "2026-10-01", "new", hour + "\"other\""));

        Command report = report();

        assertThat(report.column("cost")).containsExactly(entry("ops", 6.0), entry("new", 0.0));
        assertThat(report.json().at("/basis/provisional/cost").asDouble()).isEqualTo(6);
        assertThat(report.json().at("/unpriced_reasons/0/reason").asText()).contains("compute_sizes");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"SELECT 1; SELECT 2 | 3", "/* x */ CALL p() | 3", "SELECT '; x'; -- done | 0"})
    void shouldRejectAJobThatMayBeAScriptIfItsTypeWasNotExported(String query, int status) {
        log = shop.write(
                "jobs.jsonl",
                "{\"job_id\":\"j\",\"end_time\":\"2026-10-01 12:00:00\",\"total_bytes_billed\":1,\"query\":\"" + query
                        + "\"}");

        assertThat(report().status()).isEqualTo(status);
    }

    private Command report(String... flags) {
        return Command.run(
                Stream.concat(Stream.of("report", "--format=json", "--config", config, "--from", log), Stream.of(flags))
                        .toArray());
    }
}
