package dev.scanmeter.stream;

import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Sampler;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.pipeline.CostStage;
import dev.scanmeter.wire.Batches;
import dev.scanmeter.wire.Generation;
import dev.scanmeter.wire.RejectRecords;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Costs one partition's runs, and packs them for the partitions that count them, whatever keys they came with. */
final class CostTask implements BatchingProcessor.Stage {
    private final BatchingProcessor.Task task;
    private final Generation generation;
    private final CostStage stage;
    private final PublishedTables tables;
    private final Backlog backlog;
    private final BlockStore blocks;
    private final List<Batches> batches;
    private final Sampler sampler;
    private PublishedTables.Lease lease = new PublishedTables.Lease(Catalogs.EMPTY, 0);

    CostTask(
            BatchingProcessor.Task task,
            Generation generation,
            CostStage stage,
            PublishedTables tables,
            Backlog backlog) {
        this.task = task;
        this.generation = generation;
        this.stage = stage;
        this.tables = tables;
        this.backlog = backlog;
        blocks = new BlockStore(task.context().getStateStore(BlockStore.NAME));
        batches = MeterTopology.batchesFor(task, MeterTopology.TO_COUNT);
        sampler = new Sampler(
                sampled -> batches.get(Math.floorMod(sampled.subject().hashCode(), batches.size()))
                        .add(stage.masking().of(sampled)));
    }

    @Override
    public void accept(Record<byte[], byte[]> record) {
        if (record.headers().lastHeader(Bundle.KEY) instanceof Bundle bundle) {
            bundle.records()
                    .forEach(
                            each -> cost(each.value(), Math.max(0, each.timestamp()), each.partition(), each.offset()));
        } else {
            RecordMetadata place = task.context().recordMetadata().orElseThrow();
            cost(record.value(), record.timestamp(), place.partition(), place.offset());
        }
    }

    private void cost(byte @Nullable [] record, long sentAt, int partition, long offset) {
        if (record == null) {
            return;
        }
        if (offset >= lease.runsEnd()) {
            lease = tables.lease(partition, blocks);
        }
        long now = task.context().currentSystemTimeMs();
        backlog.observe(lease.runsEnd() - offset, now);
        CostStage.Result result = stage.process(record, sentAt, lease.catalogs(), sampler);
        sampler.drainIfFull();
        for (CostedRun run : result.runs()) {
            batches.get(run.hash().partition(batches.size())).add(run);
        }
        if (!result.others().isZero()) {
            batches.get(0)
                    .add(
                            LocalDate.ofInstant(Instant.ofEpochMilli(Math.min(sentAt, now)), stage.zone()),
                            result.others());
        }
        if (!result.rejection().isEmpty()) {
            RejectRecords.write(
                            generation,
                            result.rejection(),
                            partition,
                            offset,
                            stage.masking().ofRejected(record))
                    .forEach(message -> task.send(MeterTopology.TO_REJECTS, message));
        }
    }

    @Override
    public void drain() {
        sampler.drain();
        batches.forEach(Batches::flush);
    }
}
