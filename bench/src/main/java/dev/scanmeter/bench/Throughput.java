package dev.scanmeter.bench;

import dev.scanmeter.bench.input.Configs;
import dev.scanmeter.bench.input.Workload;
import dev.scanmeter.bench.peers.Job;
import dev.scanmeter.bench.rig.Broker;
import dev.scanmeter.bench.rig.Child;
import dev.scanmeter.bench.rig.Figure;
import dev.scanmeter.bench.rig.Rig;
import dev.scanmeter.bench.rig.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** Races the contenders in turn, round by round, so that a machine whose speed drifts favours none. */
final class Throughput {
    private Throughput() {}

    static void measure(Rig rig, Broker broker, Workload workload, List<Contender> contenders) throws Exception {
        int records = rig.scaled(workload.records());
        Race race = new Race(broker, workload.log(records));
        Map<Contender, List<Race.Result>> results = new EnumMap<>(Contender.class);
        Set<Map<String, Totals.Sum>> totals = new HashSet<>();
        for (int round = 1; round <= rig.rounds(); round++) {
            for (Contender contender : contenders) {
                Race.Result result = race(rig, broker, race, contender);
                System.err.printf(
                        "Round %d, %s: %.1f s, with %.1f s of CPU and the broker's %.1f s%n",
                        round, contender.title(), result.seconds(), result.cpu(), result.brokersCpu());
                results.computeIfAbsent(contender, unused -> new ArrayList<>()).add(result);
                if (contender.doesTheWork() && totals.add(result.totals()) && totals.size() > 1) {
                    throw new IllegalStateException(contender.title() + "'s totals differ from those before.");
                }
            }
        }
        print(workload, records, results);
    }

    /** A new broker has yet to compile its code, which would count against whoever went first. */
    static void warmUp(Rig rig, Broker broker) throws Exception {
        race(rig, broker, new Race(broker, Workload.REPEATED.log(rig.scaled(1_000_000))), Contender.SCANMETER);
    }

    private static Race.Result race(Rig rig, Broker broker, Race race, Contender contender) throws Exception {
        String prefix = broker.clear();
        Job job = new Job(broker.address(), prefix, Configs.usual(rig, prefix), rig.newDirectory());
        try (Child process = contender.start(rig, broker, job)) {
            return race.run(contender, process, job);
        }
    }

    private static void print(Workload workload, int records, Map<Contender, List<Race.Result>> results) {
        long bytes = results.values().iterator().next().get(0).bytes();
        Table table = new Table(
                "%s: %,d records of %,d bytes".formatted(workload.title(), records, bytes / records),
                "Program | Records a second | Slowest to fastest | MB a second | Time, against the first | CPU seconds"
                        + " | The broker's | Heap in use, MB",
                "%s | %,.0f | %,.0f to %,.0f | %,.0f | %.2f | %.1f | %.1f | %,.0f");
        double first =
                of(results.values().iterator().next(), Race.Result::seconds).median();
        results.forEach((contender, rounds) -> {
            Figure seconds = of(rounds, Race.Result::seconds);
            table.row(
                    contender.title(),
                    records / seconds.median(),
                    records / seconds.percentile(100),
                    records / seconds.percentile(0),
                    bytes / 1e6 / seconds.median(),
                    seconds.median() / first,
                    of(rounds, Race.Result::cpu).median(),
                    of(rounds, Race.Result::brokersCpu).median(),
                    of(rounds, Race.Result::heap).median() / 1e6);
        });
    }

    private static Figure of(List<Race.Result> rounds, ToDoubleFunction<Race.Result> measure) {
        Figure figure = new Figure();
        rounds.stream().mapToDouble(measure).forEach(figure::add);
        return figure;
    }
}
