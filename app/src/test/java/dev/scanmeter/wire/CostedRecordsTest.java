package dev.scanmeter.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.model.Attribution;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Profile;
import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Usage;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class CostedRecordsTest {
    @Property(seed = "11", tries = 300)
    void shouldReadBackAnyRun(
            @ForAll String text,
            @ForAll @LongRange(max = 7_000_000_000_000L) long millis,
            @ForAll @LongRange long nanos,
            @ForAll boolean checked) {
        String name = new String((text + "\"\\\n\u00e9\ud83d\ude00").getBytes(UTF_8), UTF_8);
        Instant time = Instant.ofEpochMilli(checked ? millis : millis / 1000 * 1000);
        Attribution who = new Attribution(
                Attribution.Source.RUN, Attribution.Kind.DASHBOARD, name, "", "", "", Map.of(), Set.of());
        Usage usage = new Usage(1, nanos / 3, nanos / 2, new Money(nanos), 4, 5);
        CostedRun run = new CostedRun(
                name,
                time.toEpochMilli(),
                LocalDate.ofInstant(time, ZoneId.of("Asia/Tokyo")),
                new Profile("main", who, QueryShape.NONE, Evidence.MODEL, ""),
                checked ? usage.with(6, new Usage.ModelCheck(7, 8)) : usage);

        byte[] record = CostedRecords.write(Generation.FIRST, run).value();

        assertThat(CostedRecords.read(record).content()).isEqualTo(run);
        assertThat(new String(record, UTF_8)).contains("\"finished_at\":\"" + time + "\"");
    }
}
