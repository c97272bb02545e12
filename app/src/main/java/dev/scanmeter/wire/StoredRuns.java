package dev.scanmeter.wire;

import dev.scanmeter.ledger.Cell;
import dev.scanmeter.ledger.CountedRun;
import dev.scanmeter.ledger.RunArchive;
import dev.scanmeter.ledger.RunHash;
import dev.scanmeter.ledger.Shelf;
import java.time.LocalDate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Keeps each day's counted runs as numbered chunks, so that a commit costs one write and not one for each run. */
final class StoredRuns implements RunArchive {
    private final ByteStore store;
    private final Shelf<LocalDate, Long> chunkCounts;

    StoredRuns(ByteStore store) {
        this.store = store;
        chunkCounts = new StoredShelf<>(store, "chunks", Codec.DAY, new Codec<>(Packer::number, Unpacker::number));
    }

    @Override
    public void append(LocalDate utcDay, Stream<CountedRun> runs) {
        Batcher chunks = new Batcher(chunk -> {
            long number = chunkCounts.getOrDefault(utcDay, 0L);
            store.put(prefixOf(utcDay).fixed(number).toBytes(), chunk);
            chunkCounts.put(utcDay, number + 1);
        });
        runs.forEach(run -> chunks.next()
                .fixed(run.hash().high())
                .fixed(run.hash().low())
                .time(run.finishedAt())
                .dayNearTime(run.cell().day())
                .profile(run.cell().profile())
                .usageOfProfile(run.usage())
                .tie(run.tie()));
        chunks.flush();
    }

    @Override
    public void read(LocalDate utcDay, Consumer<CountedRun> out) {
        store.scan(prefixOf(utcDay).toBytes(), (key, chunk) -> {
            Unpacker in = new Unpacker(chunk);
            while (in.hasMore()) {
                out.accept(new CountedRun(
                        new RunHash(in.fixed(), in.fixed()),
                        in.time(),
                        new Cell(in.dayNearTime(), in.profile()),
                        in.usageOfProfile(),
                        in.tie()));
            }
        });
    }

    private static Packer prefixOf(LocalDate utcDay) {
        return new Packer().text("runs").day(utcDay);
    }
}
