package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.coster;
import static dev.scanmeter.cost.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import dev.scanmeter.model.Run.Outcome;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricingTest {
    private static final long TIB = 1L << 40;
    private static final String SQL = "SELECT amount FROM sales";

    @ParameterizedTest
    @CsvSource({
        "GENERIC,  0,         10485760,  0.000047684",
        "GENERIC,  20000001,  20000001,  0.000090949",
        "BIGQUERY, 0,         0,         0",
        "BIGQUERY, 216,       10485760,  0.000059605",
        "BIGQUERY, 110355534, 111149056, 0.000631809",
        "ATHENA,   20000001,  20971520,  0.000095367"
    })
    void shouldRoundScannedBytesAsTheEngineDoes(Engine engine, long scanned, long billed, BigDecimal dollars) {
        Costing costing = cost(coster(engine), Outcome.OK, new Reported(scanned, null, null, null));

        assertThat(costing.evidence()).isEqualTo(Evidence.BYTES_SCANNED);
        assertThat(costing.usage().bytesBilled()).isEqualTo(billed);
        assertThat(costing.usage().cost()).isEqualTo(Money.of(dollars));
    }

    @Test
    void shouldChargeBigQuerysMinimumForEachTable() {
        Costing costing = coster(Engine.BIGQUERY).cost(run("SELECT amount FROM sales, shops"), CATALOG);

        assertThat(costing.usage().bytesBilled()).isEqualTo(20L << 20);
    }

    @Test
    void shouldChargeTheMinimumForMoreTablesThanARecordLists() {
        String tables = IntStream.range(0, 70).mapToObj(number -> "t" + number).collect(Collectors.joining(", "));
        Run run = run(Run.Statement.of("SELECT 1 FROM " + tables), Outcome.OK, new Reported(1L, null, null, null));

        Costing costing = coster(Engine.BIGQUERY).cost(run, CATALOG);

        assertThat(costing.usage().bytesBilled()).isEqualTo(700L << 20);
        assertThat(costing.shape().bounded().tables()).hasSize(64);
    }

    @Test
    void shouldTakeBilledBytesAsTheyAre() {
        Costing costing = cost(coster(Engine.BIGQUERY), Outcome.OK, new Reported(TIB, 5L, null, null));

        assertThat(costing.evidence()).isEqualTo(Evidence.BYTES_BILLED);
        assertThat(costing.usage().bytesBilled()).isEqualTo(5);
        assertThat(costing.shape().tables()).containsExactly("acme.sales");
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "3, 2", "5, 2"})
    void shouldRoundOnceAndHalfToEven(long halfTibs, long nanos) {
        Coster coster = coster(Engine.GENERIC, perTib(null, "0.000000001"));

        assertThat(cost(coster, Outcome.OK, billed(halfTibs * TIB / 2)).usage().cost())
                .isEqualTo(new Money(nanos));
    }

    @ParameterizedTest
    @CsvSource({"CACHE_HIT, OUTCOME", "FAILED, OUTCOME", "CANCELLED, MODEL", "OK, MODEL"})
    void shouldChargeNothingForCacheHitsAndFailures(Outcome outcome, Evidence evidence) {
        Costing costing = cost(coster(Engine.BIGQUERY), outcome, Reported.NOTHING);

        assertThat(costing.evidence()).isEqualTo(evidence);
        assertThat(costing.usage().cost().equals(Money.ZERO)).isEqualTo(evidence == Evidence.OUTCOME);
    }

    @Test
    void shouldChargeAFailedRunWhatItWasBilled() {
        assertThat(cost(coster(Engine.BIGQUERY), Outcome.FAILED, billed(TIB))
                        .usage()
                        .cost())
                .isEqualTo(dollars("6.25"));
    }

    @Test
    void shouldPriceCreditsOnlyAtARateForThem() {
        Reported credits = new Reported(TIB, null, null, new BigDecimal("0.5"));
        Rate rate = new Rate(null, null, null, null, null, new BigDecimal("3"), null, null);

        assertThat(cost(coster(Engine.SNOWFLAKE, rate), Outcome.FAILED, credits)
                        .usage()
                        .cost())
                .isEqualTo(dollars("1.5"));
        assertThat(cost(coster(Engine.SNOWFLAKE), Outcome.OK, credits))
                .extracting(Costing::evidence, Costing::reason)
                .containsExactly(Evidence.NONE, "the warehouse has no per_credit rate");
    }

    @Test
    void shouldPriceSlotTimeWhereThatIsTheOnlyRate() {
        Rate rate = new Rate(null, null, null, null, new BigDecimal("0.06"), null, null, null);
        Reported twoHours = new Reported(TIB, TIB, 7_200_000L, null);

        assertThat(cost(coster(Engine.BIGQUERY, rate), Outcome.OK, twoHours)
                        .usage()
                        .cost())
                .isEqualTo(dollars("0.12"));
    }

    @Test
    void shouldKeepTheBytesOfARunThatHasNoPrice() {
        Costing costing = cost(coster(Engine.TRINO), Outcome.OK, new Reported(TIB, null, null, null));

        assertThat(costing.reason()).isEqualTo("the warehouse has no per_tib rate");
        assertThat(costing.usage().bytesScanned()).isEqualTo(TIB);
    }

    @Test
    void shouldRefuseFiguresThatOverflow() {
        Costing costing = cost(coster(Engine.BIGQUERY), Outcome.OK, new Reported(Long.MAX_VALUE, null, null, null));

        assertThat(costing.reason()).contains("too large");
    }

    @ParameterizedTest
    @CsvSource({"2026-04-01T03:59:59Z, 2", "2026-04-01T04:00:00Z, 7"})
    void shouldBeginARateAtMidnightInTheZone(Instant time, String dollars) {
        List<Rate> rates = List.of(perTib(LocalDate.of(2026, 4, 1), "7"), perTib(null, "2"));
        Coster coster = new Coster(new Warehouse("main", Engine.GENERIC, rates), ZoneId.of("America/Toronto"));
        Run run = run(Run.Statement.of(""), Outcome.OK, billed(TIB)).finishedAt(time);

        assertThat(coster.cost(run, CATALOG).usage().cost()).isEqualTo(dollars(dollars));
    }

    @Test
    void shouldCountAReportedFigureWhenTheSqlIsNotUnderstood() {
        Run run = run(Run.Statement.of("SELECT ((("), Outcome.OK, billed(TIB));
        Costing costing = coster(Engine.GENERIC).cost(run, CATALOG);

        assertThat(costing.usage().cost()).isEqualTo(dollars("5"));
        assertThat(costing.shape().understood()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"Note, note=2", "sales.shop, shop=2", "gone, the tables have no column gone"})
    void shouldLetListedColumnsWinOverTheSql(String column, String expected) {
        Run.Statement statement =
                new Run.Statement("SELECT amount, other FROM sales WHERE day = '2026-03-02'", List.of(column), false);
        Costing costing = coster(Engine.GENERIC).cost(run(statement, Outcome.OK, Reported.NOTHING), CATALOG);

        assertThat(
                        costing.reason().isEmpty()
                                ? Fixtures.blocksByColumn(costing.usage().bytesScanned())
                                : costing.reason())
                .isEqualTo(expected);
    }

    private static Costing cost(Coster coster, Outcome outcome, Reported reported) {
        return coster.cost(run(Run.Statement.of(SQL), outcome, reported), CATALOG);
    }

    private static Reported billed(long bytes) {
        return new Reported(null, bytes, null, null);
    }

    private static Rate perTib(LocalDate from, String price) {
        return new Rate(from, new BigDecimal(price), null, null, null, null, null, null);
    }

    private static Money dollars(String amount) {
        return Money.of(new BigDecimal(amount));
    }
}
