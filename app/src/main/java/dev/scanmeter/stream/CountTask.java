package dev.scanmeter.stream;

import dev.scanmeter.budget.AlertRules;
import dev.scanmeter.ledger.RunCounter;
import dev.scanmeter.wire.Batches;
import dev.scanmeter.wire.CostedRecords;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Message;
import dev.scanmeter.wire.State;
import java.util.List;
import org.apache.kafka.streams.processor.api.Record;

/** Counts one partition's runs once, writes them to the costed topic, and sends the ledger what they changed. */
final class CountTask implements BatchingProcessor.Stage {
    static final String STORE = "counted";

    private final Backlog backlog;
    private final State state;
    private final RunCounter counter;
    private final Batches toLedger;
    private final List<Batches> toSettle;

    CountTask(BatchingProcessor.Task task, Generation generation, AlertRules rules, Backlog backlog) {
        this.backlog = backlog;
        state = new State(new StreamsStore(task.context().getStateStore(STORE)), generation);
        toSettle = MeterTopology.batchesFor(task, MeterTopology.TO_SETTLE);
        counter = new RunCounter(
                state.runs(),
                Runtime.getRuntime().maxMemory() / 4 / MeterTopology.COUNT_PARTITIONS,
                rules::singlesOut,
                run -> task.send(MeterTopology.TO_COSTED, CostedRecords.write(generation, run)),
                handover -> toSettle.get(handover.partition(toSettle.size())).add(handover));
        toLedger =
                new Batches(batch -> task.send(MeterTopology.TO_LEDGER, new Message(MeterTopology.keyFor(0), batch)));
    }

    @Override
    public void accept(Record<byte[], byte[]> record) {
        Batches.readRuns(record.value(), counter::add, counter::add, counter::add);
        if (Batches.isFull(record.value())) {
            backlog.notice(System.currentTimeMillis());
        }
    }

    @Override
    public void drain() {
        state.claim();
        toLedger.add(counter.drain());
        toLedger.flush();
        toSettle.forEach(Batches::flush);
    }
}
