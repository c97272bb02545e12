package dev.scanmeter.bench.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.ledger.Sampling;
import dev.scanmeter.model.Money;
import dev.scanmeter.pipeline.Catalogs;
import dev.scanmeter.pipeline.CostStage;
import dev.scanmeter.wire.CostedRecords;
import dev.scanmeter.wire.Generation;
import java.nio.file.Path;
import java.util.List;

/** Scanmeter's own reading, costing and costed record, with their caches, for the peers to share. Thread-safe. */
final class Pricer {
    private final CostStage stage;
    private final Catalogs catalogs;

    Pricer(Path config) {
        Configuration configuration = Configuration.load(config);
        stage = new CostStage(configuration, configuration.labelKeys());
        catalogs = Catalogs.load(configuration);
    }

    List<PricedRun> price(byte[] record) {
        return stage.process(record, catalogs, Sampling.NONE).runs().stream()
                .map(run -> new PricedRun(
                        CostedRecords.keyOf(run),
                        run.day() + "/" + run.profile().attribution().dashboard(),
                        run.usage().cost().nanos(),
                        CostedRecords.write(Generation.FIRST, run).value()))
                .toList();
    }

    /** A total for a {@link PricedRun#group}, under the names that Scanmeter's spend records use. */
    static byte[] total(String group, long runs, long nanos) {
        int slash = group.indexOf('/');
        return JsonNodeFactory.instance
                .objectNode()
                .put("day", group.substring(0, slash))
                .put("dashboard", group.substring(slash + 1))
                .put("runs", runs)
                .put("cost", new Money(nanos).dollars())
                .toString()
                .getBytes(UTF_8);
    }
}
