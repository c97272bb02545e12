package dev.scanmeter.cost;

import static dev.scanmeter.cost.Fixtures.CATALOG;
import static dev.scanmeter.cost.Fixtures.NOW;
import static dev.scanmeter.cost.Fixtures.coster;
import static dev.scanmeter.cost.Fixtures.daily;
import static dev.scanmeter.cost.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import dev.scanmeter.table.Catalog;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CachingTest {
    @Test
    void shouldLoadASnapshotOnceForRepeatsWithNewComments() {
        AtomicInteger loads = new AtomicInteger();
        Catalog catalog = Catalog.EMPTY.with("sales", Instant.EPOCH, () -> {
            loads.incrementAndGet();
            return Fixtures.SALES;
        });
        Coster coster = coster(Engine.GENERIC);
        String sql = "SELECT amount FROM sales WHERE day = CURRENT_DATE";

        Costing first = coster.cost(run(sql + " -- 1"), catalog);
        Costing second = coster.cost(run(sql + " -- 2").finishedAt(NOW.plusSeconds(60)), catalog);

        assertThat(second).isSameAs(first);
        assertThat(loads).hasValue(1);
    }

    @Test
    void shouldShareAShapeBetweenLiterals() {
        Coster coster = coster(Engine.GENERIC);

        assertThat(coster.cost(run("SELECT note FROM sales WHERE shop = 1"), CATALOG)
                        .shape())
                .isSameAs(coster.cost(run("SELECT note FROM sales WHERE shop = 5"), CATALOG)
                        .shape());
    }

    @Test
    void shouldReadTheClockAsItWasWhenTheRunStarted() {
        Instant midnight = Instant.parse("2026-03-11T00:00:00Z");
        Run.Statement today = Run.Statement.of("SELECT note FROM sales WHERE day = CURRENT_DATE");
        Run run = new Run(
                "r",
                "",
                midnight.minusSeconds(1),
                midnight,
                Run.Outcome.OK,
                Run.Origin.UNKNOWN,
                today,
                Reported.NOTHING);

        assertThat(coster(Engine.GENERIC).cost(run, CATALOG).usage().blocksRead())
                .isEqualTo(2);
    }

    @Test
    void shouldAgreeWithAFreshCosterAcrossThreadsTimesRatesAndSnapshots() {
        Rate dearer = new Rate(LocalDate.of(2026, 3, 6), BigDecimal.TEN, null, null, null, null, null, null);
        Catalog grown = CATALOG.with("acme.sales", Instant.parse("2026-03-04T09:00:00Z"), () -> daily("day", 50));
        List<Catalog> catalogs =
                List.of(CATALOG, grown, grown.with("acme.sales", Instant.EPOCH, () -> daily("", 7)), Catalog.EMPTY);
        List<String> filters = List.of(
                "day = CURRENT_DATE - %d",
                "day <= CURRENT_DATE('Asia/Kolkata') - %d",
                "day > TIMESTAMP_SUB(CURRENT_TIMESTAMP(), INTERVAL %d0 HOUR)",
                "shop = %d + 4");
        Random random = new Random(7);
        List<Run> runs = Stream.generate(() -> run("SELECT note FROM sales WHERE "
                                + filters.get(random.nextInt(filters.size())).formatted(random.nextInt(3)))
                        .finishedAt(NOW.minus(Duration.ofMinutes(random.nextInt(14_000)))))
                .limit(400)
                .toList();
        Coster shared = coster(Engine.GENERIC, dearer);

        for (Catalog catalog : catalogs) {
            assertThat(runs.parallelStream()
                            .map(run -> shared.cost(run, catalog))
                            .toList())
                    .isEqualTo(runs.stream()
                            .map(run -> coster(Engine.GENERIC, dearer).cost(run, catalog))
                            .toList());
        }
    }
}
