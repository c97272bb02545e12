package dev.scanmeter.stream;

import dev.scanmeter.budget.AlertRules;
import dev.scanmeter.ledger.Settler;
import dev.scanmeter.wire.Batches;
import dev.scanmeter.wire.CostedRecords;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.Message;
import dev.scanmeter.wire.State;
import org.apache.kafka.streams.processor.api.Record;

/** Settles one partition's scripts and clusters, and then does for their runs what {@link CountTask} does for others. */
final class SettleTask implements BatchingProcessor.Stage {
    static final String STORE = "settled";

    private final State state;
    private final Settler settler;
    private final Batches toLedger;

    SettleTask(BatchingProcessor.Task task, Generation generation, AlertRules rules) {
        state = new State(new StreamsStore(task.context().getStateStore(STORE)), generation);
        settler = new Settler(
                state.settling(),
                rules::singlesOut,
                run -> task.send(MeterTopology.SETTLED_TO_COSTED, CostedRecords.write(generation, run)));
        toLedger = new Batches(
                batch -> task.send(MeterTopology.SETTLED_TO_LEDGER, new Message(MeterTopology.keyFor(0), batch)));
    }

    @Override
    public void accept(Record<byte[], byte[]> record) {
        Batches.readHandovers(record.value(), settler::add);
    }

    @Override
    public void drain() {
        state.claim();
        toLedger.add(settler.drain());
        toLedger.flush();
    }
}
