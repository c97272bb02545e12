package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.peers.DslJob;
import dev.scanmeter.bench.peers.FlinkJob;
import dev.scanmeter.bench.peers.Job;
import dev.scanmeter.bench.peers.JsonConsumer;
import dev.scanmeter.bench.rig.Broker;
import dev.scanmeter.bench.rig.Child;
import dev.scanmeter.bench.rig.Monitor;
import dev.scanmeter.bench.rig.Rig;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A program that reads the runs topic, and writes totals. */
enum Contender {
    SCANMETER("Scanmeter", null),
    IN_USE("Scanmeter, polled, with its table changing", null),
    FLINK("Flink", FlinkJob.class),
    DSL("Plain DSL, ids in memory", DslJob.class),
    DSL_ON_DISK("Plain DSL, ids in RocksDB", DslJob.OnDisk.class),
    JSON("Parsing the JSON only", JsonConsumer.class);

    private final String title;
    private final @Nullable Class<?> peer;

    Contender(String title, @Nullable Class<?> peer) {
        this.title = title;
        this.peer = peer;
    }

    String title() {
        return title;
    }

    /** Whether it drops repeats, writes costed records and adds up costs. The other kind only counts records. */
    boolean doesTheWork() {
        return this != JSON;
    }

    /** The job's topics exist once this returns. */
    Child start(Rig rig, Broker broker, Job job) throws Exception {
        if (this == IN_USE) {
            Commotion commotion = new Commotion(rig);
            Monitor monitor = Monitor.start(
                    rig, broker, Configs.usual(rig, job.prefix(), commotion.blocks(), Commotion.SETTINGS));
            commotion.surround(monitor);
            return monitor.process();
        }
        if (peer == null) {
            return Monitor.start(rig, broker, job.config()).process();
        }
        for (String topic : List.of(job.runs(), job.costed(), job.spend())) {
            broker.create(topic);
        }
        return rig.peer(peer, job.arguments());
    }
}
