package dev.scanmeter.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.wire.SnapshotCodec;
import java.time.Duration;
import java.time.Instant;
import org.apache.kafka.common.errors.TimeoutException;

/** The tables on the blocks topic, as all of this instance's tasks see them. Thread-safe. */
final class PublishedTables {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final int KIB = 1024;

    /**
     * Tables to cost a partition's runs with.
     *
     * @param runsEnd every run before this offset was produced before the tables were read
     */
    record Lease(Catalogs catalogs, long runsEnd) {}

    private final LogEnds ends;
    private final Cache<String, Snapshot> decoded = Caffeine.newBuilder()
            .maximumWeight(Runtime.getRuntime().maxMemory() / 3 / KIB)
            .weigher((String manifest, Snapshot snapshot) -> Math.toIntExact(1 + snapshot.heapBytes() / KIB))
            .build();
    private Catalogs catalogs = Catalogs.EMPTY;
    private long position;

    PublishedTables(LogEnds ends) {
        this.ends = ends;
    }

    /**
     * A global store lags behind its topic. So this reads the end of the runs first and that of the blocks second,
     * and waits for the store: a snapshot published before any of those runs was produced is then in it.
     */
    Lease lease(int runsPartition, BlockStore store) {
        long runsEnd = ends.ofRuns(runsPartition);
        return new Lease(through(ends.ofBlocks(), store), runsEnd);
    }

    private synchronized Catalogs through(long blocksEnd, BlockStore store) {
        if (position < blocksEnd) {
            Instant deadline = Instant.now().plus(PATIENCE);
            while (store.position() < blocksEnd) {
                if (Instant.now().isAfter(deadline)) {
                    throw new TimeoutException(
                            "The tables' store has not reached offset " + blocksEnd + " of its topic.");
                }
                Cluster.pause(Duration.ofMillis(2));
            }
            store.commits(position, blocksEnd, commit -> {
                catalogs = catalogs.with(
                        commit.warehouse(),
                        commit.table(),
                        commit.effectiveAt(),
                        () -> snapshot(commit.manifest(), store));
            });
            position = blocksEnd;
        }
        return catalogs;
    }

    private Snapshot snapshot(String manifest, BlockStore store) {
        return decoded.get(manifest, text -> SnapshotCodec.decode(text.getBytes(UTF_8), store::chunk));
    }
}
