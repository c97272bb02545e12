package dev.scanmeter.wire;

import dev.scanmeter.ledger.Cell;
import dev.scanmeter.ledger.Changes;
import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Handover;
import dev.scanmeter.ledger.Sampled;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The messages between stages. One message holds thousands of items, which keeps a repartition cheap. */
public final class Batches {
    private static final int RUN = 1;
    private static final int TALLY = 2;
    private static final int CELL = 3;
    private static final int SAMPLED = 4;

    private final Batcher batcher;

    /** Starts a series of messages. The last goes out only on {@link #flush}. */
    public Batches(Consumer<byte[]> out) {
        batcher = new Batcher(out);
    }

    public void add(CostedRun run) {
        batcher.next().number(RUN).run(run);
    }

    public void add(LocalDate day, Tally tally) {
        batcher.next().number(TALLY).day(day).tally(tally);
    }

    public void add(Sampled sampled) {
        SampleRecords.PACKED.writer().accept(batcher.next().number(SAMPLED), sampled);
    }

    public void add(Changes changes) {
        changes.cells()
                .forEach((cell, usage) -> batcher.next()
                        .number(CELL)
                        .day(cell.day())
                        .profile(cell.profile())
                        .usage(usage));
        changes.tallies().forEach(this::add);
        changes.notableRuns().forEach(this::add);
        changes.samples().forEach(this::add);
    }

    /** A series holds only handovers, or none. */
    public void add(Handover handover) {
        batcher.next().run(handover.run()).runIfAny(handover.posted()).flag(handover.leaves());
    }

    public void flush() {
        batcher.flush();
    }

    /** Whether the message was ended by its size, so that more are likely to follow. */
    public static boolean isFull(byte[] message) {
        return message.length >= Batcher.MESSAGE_BYTES;
    }

    public static void readRuns(
            byte[] message, Consumer<CostedRun> runs, BiConsumer<LocalDate, Tally> tallies, Consumer<Sampled> samples) {
        read(message, runs, tallies, samples, (cell, usage) -> {
            throw new FormatException("A batch of runs holds a total.");
        });
    }

    public static void readHandovers(byte[] message, Consumer<Handover> out) {
        Unpacker in = new Unpacker(message);
        while (in.hasMore()) {
            out.accept(new Handover(in.run(), in.runIfAny(), in.flag()));
        }
    }

    public static void readChanges(byte[] message, Changes into) {
        read(message, into::singleOut, into::add, into::add, into::add);
    }

    private static void read(
            byte[] message,
            Consumer<CostedRun> runs,
            BiConsumer<LocalDate, Tally> tallies,
            Consumer<Sampled> samples,
            BiConsumer<Cell, Usage> cells) {
        Unpacker in = new Unpacker(message);
        while (in.hasMore()) {
            int kind = in.count();
            switch (kind) {
                case RUN -> runs.accept(in.run());
                case TALLY -> tallies.accept(in.day(), in.tally());
                case CELL -> cells.accept(new Cell(in.day(), in.profile()), in.usage());
                case SAMPLED -> samples.accept(SampleRecords.PACKED.reader().apply(in));
                default -> throw new FormatException("A batch holds an item of the unknown kind " + kind + ".");
            }
        }
    }
}
