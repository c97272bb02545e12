package dev.scanmeter.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.scanmeter.table.Names;
import dev.scanmeter.wire.BlockRecords;
import dev.scanmeter.wire.EncodedSnapshot;
import dev.scanmeter.wire.Message;
import dev.scanmeter.wire.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** What the blocks topic holds, as far as it has been read, and the way to add to it. Not thread-safe. */
final class BlocksTopic {
    /**
     * A published snapshot.
     *
     * @param content equal for equal snapshots
     */
    record Published(Instant effectiveAt, String version, long content) {}

    private record Table(String warehouse, String name) {}

    private final Cluster cluster;
    private final Set<String> chunks = new HashSet<>();
    private final Map<Table, NavigableMap<Instant, Published>> tables = new HashMap<>();
    private long position;

    BlocksTopic(Cluster cluster) {
        this.cluster = cluster;
    }

    static long contentOf(byte[] manifest) {
        return Hashing.xxh3_64().hashBytesToLong(manifest);
    }

    /** Reads what has been added since the last time. */
    void catchUp() {
        TopicPartition partition = cluster.onlyPartition(Topic.BLOCKS);
        try (KafkaConsumer<byte[], byte[]> reader = cluster.newReader()) {
            reader.assign(List.of(partition));
            reader.seek(partition, position);
            WholeLog.readTo(reader, partition, Consumers.endOf(reader, partition), this::note);
            position = reader.position(partition);
        }
    }

    /** A table's snapshots by their times; empty if it has none. */
    NavigableMap<Instant, Published> of(String warehouse, String table) {
        return tables.getOrDefault(new Table(warehouse, Names.normal(table)), new TreeMap<>());
    }

    /** When the latest snapshot of any of these tables took effect. */
    Optional<Instant> newest(String warehouse, Predicate<String> names) {
        return tables.entrySet().stream()
                .filter(table -> table.getKey().warehouse().equals(warehouse)
                        && names.test(table.getKey().name()))
                .map(table -> table.getValue().lastKey())
                .max(Instant::compareTo);
    }

    /** Snapshots on their way to the topic. None is visible before {@link #commit}, and none ever without its chunks. */
    final class Batch {
        private final Sender sender;
        private final Set<String> sent = new HashSet<>();
        private final List<BlockRecords.Commit> commits = new ArrayList<>();

        Batch(Sender sender) {
            this.sender = sender;
        }

        void add(String warehouse, String table, Instant effectiveAt, String version, EncodedSnapshot snapshot) {
            snapshot.chunks().forEach((id, chunk) -> {
                byte[] key = BlockRecords.chunkKey(id);
                String name = new String(key, UTF_8);
                if (!chunks.contains(name) && sent.add(name)) {
                    sender.send(new Message(key, chunk));
                }
            });
            commits.add(new BlockRecords.Commit(
                    warehouse, table, effectiveAt, version, new String(snapshot.manifest(), UTF_8)));
        }

        /** Returns how many there were, once the brokers hold them all. */
        int commit() {
            sender.flush();
            chunks.addAll(sent);
            commits.forEach(commit -> sender.send(BlockRecords.write(commit)));
            sender.flush();
            commits.forEach(BlocksTopic.this::note);
            return commits.size();
        }
    }

    private void note(ConsumerRecord<byte[], byte[]> record) {
        if (record.key() == null || record.value() == null) {
            return;
        }
        if (BlockRecords.isChunk(record.key())) {
            chunks.add(new String(record.key(), UTF_8));
        } else if (BlockRecords.isCommit(record.key())) {
            note(BlockRecords.read(record.value()));
        }
    }

    private void note(BlockRecords.Commit commit) {
        tables.computeIfAbsent(new Table(commit.warehouse(), Names.normal(commit.table())), unused -> new TreeMap<>())
                .put(
                        commit.effectiveAt(),
                        new Published(
                                commit.effectiveAt(),
                                commit.version(),
                                contentOf(commit.manifest().getBytes(UTF_8))));
    }
}
