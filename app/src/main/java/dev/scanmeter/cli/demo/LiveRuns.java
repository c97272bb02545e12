package dev.scanmeter.cli.demo;

import dev.scanmeter.model.Run;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** An endless supply of synthetic runs, of October's tiles in October's proportions. For use by one thread. */
public final class LiveRuns {
    private static final List<DemoTile> MIX = DemoTile.ALL.stream()
            .flatMap(tile -> Collections.nCopies(tile.hours().size(), tile).stream())
            .toList();

    private final Random random;
    private final String idPrefix;
    private long count;

    public LiveRuns(long seed) {
        this.random = new Random(seed);
        this.idPrefix = "live-" + Long.toHexString(seed) + "-";
    }

    /** Its filters end on the table's last day, so that it reads blocks whatever the date is now. */
    public Run next(Instant now) {
        count++;
        String id = idPrefix + now.toEpochMilli() + "-" + count;
        return MIX.get(random.nextInt(MIX.size())).run(id, now, DemoTable.LAST_DAY, random);
    }
}
