package dev.scanmeter.ledger;

import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Usage;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/** Costed runs for tests. */
public final class Runs {
    private Runs() {}

    public static CostedRun billed(String id, String day, String dashboard, double dollars) {
        return run(id, day, dashboard, Evidence.BYTES_BILLED, dollars);
    }

    public static CostedRun run(String id, String day, String dashboard, Evidence evidence, double dollars) {
        Attribution.Source source = dashboard.isEmpty() ? Attribution.Source.NONE : Attribution.Source.RUN;
        Attribution who = new Attribution(source, dashboard, "", "", "", Map.of());
        return run(id, day, new Profile("main", who, QueryShape.NONE, evidence, ""), dollars);
    }

    public static CostedRun run(String id, String day, Profile profile, double dollars) {
        LocalDate date = LocalDate.parse(day);
        Money cost = Money.of(BigDecimal.valueOf(dollars));
        long noon = date.atTime(12, 0).toInstant(ZoneOffset.UTC).toEpochMilli();
        return new CostedRun(id, noon, date, profile, new Usage(1, cost.nanos(), cost.nanos(), cost, 1, 2));
    }
}
