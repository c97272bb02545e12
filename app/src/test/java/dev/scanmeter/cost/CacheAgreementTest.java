package dev.scanmeter.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Run;
import dev.scanmeter.table.Catalog;
import dev.scanmeter.table.Snapshot;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;

class CacheAgreementTest {
    private static final Rate[] RATES = {
        rate(null, 5), rate(LocalDate.of(2026, 3, 9), 7), rate(LocalDate.of(2026, 3, 11), 2)
    };

    /** A few shapes come back with other literals, list lengths and comments, as the clock and the tables move. */
    @Property(seed = "5", tries = 40, shrinking = ShrinkingMode.OFF)
    void shouldCostEachRunAsACosterThatHasSeenNoOther(@ForAll long seed, @ForAll Engine engine) {
        Dice dice = new Dice(seed);
        List<Long> shapes = Stream.generate(dice::seed).limit(3).toList();
        Coster warm = Fixtures.coster(engine, RATES);
        Catalog catalog = Catalog.EMPTY;
        Instant time = Fixtures.NOW;
        for (int step = 0; step < 60; step++) {
            if (step == 2 || dice.oneIn(15)) {
                catalog = withSnapshot(catalog, dice.oneIn(2) ? Fixtures.NOW : anyTime(dice), dice);
            }
            time = dice.oneIn(3) ? anyTime(dice) : time.plusSeconds(dice.below(2));
            String sql = RandomQueries.of(dice.pick(shapes), dice.below(3), Speaker.of(engine));
            Run run = Fixtures.run(
                            dice.pick("%s", "/* tile */ %s", "%s -- " + step).formatted(sql))
                    .finishedAt(time);

            Costing cached = warm.cost(run, catalog);

            assertThat(cached).as(sql).isEqualTo(Fixtures.coster(engine, RATES).cost(run, catalog));
            Statistics.collect(cached.usage().bytesScanned() > 0);
        }
        Statistics.coverage(cases -> cases.check(true).percentage(share -> share > 50));
    }

    private static Instant anyTime(Dice dice) {
        return Fixtures.NOW.plus(Duration.ofHours(6L * (dice.below(20) - 12))).minusSeconds(dice.below(2));
    }

    private static Catalog withSnapshot(Catalog catalog, Instant from, Dice dice) {
        Snapshot snapshot = new RandomTable(dice).snapshot();
        Catalog grown = catalog;
        for (int table = 0; table < 8; table++) {
            grown = grown.with("t" + table, from, () -> snapshot);
        }
        return grown;
    }

    private static Rate rate(LocalDate from, int perTib) {
        return new Rate(from, BigDecimal.valueOf(perTib), null, null, null, null, null, null);
    }
}
