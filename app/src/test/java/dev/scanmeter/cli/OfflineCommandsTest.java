package dev.scanmeter.cli;

import static dev.scanmeter.Shop.costing;
import static dev.scanmeter.Shop.run;
import static dev.scanmeter.Shop.sql;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.Shop;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OfflineCommandsTest {
    private Shop shop;
    private Path log;

    @BeforeEach
    void writeLog(@TempDir Path directory) {
        shop = new Shop(directory);
        log = shop.write(
                "runs.jsonl",
                run("a", "2026-09-30", "ops", costing(2)),
                run("b", "2026-10-01", "ops", "\"tile\":\"all\",\"user\":\"bi\"," + sql("SELECT * FROM sales")),
                run("b", "2026-10-01", "ops", "\"tile\":\"all\",\"user\":\"bi\"," + sql("SELECT * FROM sales")),
                run("c", "2026-10-05", "sales", "\"labels\":{\"env\":\"prod\"}," + costing(3)),
                run("d", "2026-10-05", "sales", sql("SELECT x FROM elsewhere")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "dashboard | {ops=14.0, sales=3.0}",
                "user      | {bi=12.0, (none)=5.0}",
                "day       | {2026-09-30=2.0, 2026-10-01=12.0, 2026-10-05=3.0}",
                "week      | {2026-W40=14.0, 2026-W41=3.0}",
                "month     | {2026-09=2.0, 2026-10=15.0}",
                "table     | {sales=12.0, (none)=5.0, elsewhere=0.0}",
                "warehouse | {main=17.0}",
                "basis     | {modelled=12.0, reported=5.0, unpriced=0.0}",
                "label:env | {(none)=14.0, prod=3.0}",
                "run       | {b=12.0, c=3.0, a=2.0, d=0.0}"
            })
    void shouldDivideTheSameTotal(String by, String costs) {
        Command report = json("report", "--by", by);

        assertThat(report.column("cost")).hasToString(costs);
        assertThat(report.json().at("/total/cost").asDouble()).isEqualTo(17);
        assertThat(report.json().path("duplicates").asInt()).isEqualTo(1);
        assertThat(report.json().path("unpriced").asInt()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "--month=2026-10, 15",
        "--since=2026-10-02, 3",
        "--until=2026-10-01, 14",
        "--where=dashboard=sales, 3",
        "--where=tile=all, 12",
        "--where=tile=ops / all, 12",
        "--where=table=SALES, 12",
        "--where=label:env=prod, 3",
        "--where=user=' OR 1=1 --, 0",
        "--top=1, 17"
    })
    void shouldSelectRuns(String flag, double total) {
        assertThat(json("report", flag).json().at("/total/cost").asDouble()).isEqualTo(total);
    }

    @Test
    void shouldCompareWithThePreviousMonth() {
        assertThat(json("report", "--month", "2026-10", "--compare", "previous").column("change"))
                .containsExactly(entry("ops", 10.0), entry("sales", 3.0));
    }

    @Test
    void shouldListAlertsWithTheScopesSpend() {
        assertThat(json("alerts").column("spend"))
                .containsExactly(entry("daily/ops/2026-10-01/50", 12.0), entry("daily/ops/2026-10-01/100", 12.0));
    }

    @Test
    void shouldNeverShowAnUnpricedRunAsFree() {
        assertThat(offline("report").out()).contains("at least $3.00").contains("1 run unpriced: ");
    }

    @Test
    void shouldNameTheLineOfARejectedRecordAndCountTheRest() {
        log = shop.write("bad.jsonl", run("a", "2026-10-01", "ops", costing(2)), "{not json");

        Command report = json("report");

        assertThat(report.status()).isEqualTo(3);
        assertThat(report.err()).contains("bad.jsonl line 2");
        assertThat(report.column("cost")).containsExactly(entry("ops", 2.0));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {"csv; =1+1; '=1+1,", "markdown; <b>|x; \\<b\\>\\|x", "table; a\\u001b[2Jb; a [2Jb"})
    void shouldKeepANameText(String format, String name, String shown) {
        log = shop.write("names.jsonl", run("a", "2026-10-01", name, costing(2)));

        assertThat(offline("report", "--format", format).out()).contains(shown);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--by=colour",
                "--month=October",
                "--where=ops",
                "--top=0",
                "--compare=previous",
                "--from=absent.csv"
            })
    void shouldAnswerAMistakeWithOneSentence(String flag) {
        Command report = offline("report", flag);

        assertThat(report.status()).isEqualTo(2);
        assertThat(report.err()).startsWith("scanmeter: ").hasLineCount(1);
    }

    @Test
    void shouldNotModelSqlThatTheLogCutOffButCountItsReportedFigure() {
        String cut = "\"sql_truncated\":true," + sql("SELECT amount FROM sales");
        log = shop.write(
                "cut.jsonl", run("a", "2026-10-01", "ops", cut), run("b", "2026-10-01", "ops", cut + "," + costing(2)));

        Command report = json("report", "--by", "run");

        assertThat(report.json().path("rows").findValuesAsText("reason"))
                .containsExactly("", "the log cut the SQL off");
        assertThat(report.column("sql_read").values()).containsOnly(0.0);
        assertThat(report.json().at("/total/cost").asDouble()).isEqualTo(2);
    }

    @Test
    void shouldGiveOneLineToATileRunWithOtherDatesCommentsAndLists() {
        log = shop.write(
                "tile.jsonl",
                IntStream.range(0, 300)
                        .mapToObj(id -> run(
                                "r" + id,
                                "2026-10-05",
                                "ops",
                                sql("/* run %d */ SELECT amount FROM sales WHERE sold_on >= '%s' AND note IN (%s'z')"
                                        .formatted(id, LocalDate.of(2026, 1, 1).plusDays(id), "'a', ".repeat(id % 5)))))
                        .toArray(String[]::new));

        assertThat(json("report", "--by", "pattern").column("runs").values()).containsExactly(300.0);
    }

    @Test
    void shouldAddUpNamesThatDifferOnlyInWhatCannotBeStored() {
        log = shop.write(
                "odd.jsonl",
                run("a", "2026-10-01", "x\\ud800", costing(1)),
                run("b", "2026-10-01", "x\\ud801", costing(2)));

        assertThat(json("report").column("cost")).containsExactly(entry("x?", 3.0));
    }

    @Test
    void shouldListTheTables() {
        assertThat(Command.run("tables", "--config", shop.config(), "--format", "json")
                        .column("bytes"))
                .containsExactly(entry("sales", 12.0 * Shop.TIB));
    }

    @ParameterizedTest
    @ValueSource(strings = {"demo", "serve", "replay", "tables", "report", "alerts", "explain"})
    void shouldHelpWithEveryCommand(String command) {
        assertThat(Command.run(command, "--help").out()).contains("Usage: scanmeter " + command, "--config");
        assertThat(Command.run(command, "--version").out()).startsWith("scanmeter ");
    }

    private Command json(Object... args) {
        return offline(
                Stream.concat(Stream.of(args), Stream.of("--format", "json")).toArray());
    }

    private Command offline(Object... args) {
        return Command.run(Stream.concat(Stream.of(args), Stream.of("--config", shop.config(), "--from", log))
                .toArray());
    }
}
