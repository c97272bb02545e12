package dev.scanmeter.stream;

import dev.scanmeter.budget.Budget;
import dev.scanmeter.ledger.Changes;
import dev.scanmeter.pipeline.LedgerStage;
import dev.scanmeter.wire.AlertRecords;
import dev.scanmeter.wire.Batches;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.SpendRecords;
import dev.scanmeter.wire.State;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.streams.processor.api.Record;

/** The one task that keeps the totals and watches the budgets. */
final class LedgerTask implements BatchingProcessor.Stage {
    static final String STORE = "ledger";

    private final BatchingProcessor.Task task;
    private final State state;
    private final LedgerStage stage;
    private Changes changes = new Changes();

    LedgerTask(BatchingProcessor.Task task, Generation generation, List<Budget> budgets) {
        this.task = task;
        state = new State(new StreamsStore(task.context().getStateStore(STORE)), generation);
        stage = new LedgerStage(
                state.ledger(),
                state.budgets(),
                budgets,
                total -> task.send(MeterTopology.TO_SPEND, SpendRecords.write(generation, total)),
                alert -> task.send(MeterTopology.TO_ALERTS, AlertRecords.write(generation, alert)));
    }

    @Override
    public void accept(Record<byte[], byte[]> record) {
        Batches.readChanges(record.value(), changes);
    }

    @Override
    public void drain() {
        state.claim();
        stage.post(changes, Instant.ofEpochMilli(task.context().currentSystemTimeMs()));
        changes = new Changes();
    }
}
