package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Site;
import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.WorkloadRule;
import dev.scanmeter.model.Figures;
import dev.scanmeter.model.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table that is stored or built for nobody, or rebuilt more often than it is read. */
final class UnusedTable implements WorkloadRule {
    private static final int DAYS_TO_COMPARE_RATES = 28;
    private static final int TIMES_TOO_OFTEN = 2;

    /** A selected query that does nothing but write tables. */
    private record Build(Case query, Job job) {}

    @Override
    public String id() {
        return "unused-table";
    }

    @Override
    public List<Broad> review(Workload workload, Workload.Whole whole, List<Case> queries) {
        List<Broad> found = new ArrayList<>();
        for (Site site : whole.sites()) {
            Lineage.of(site, whole, DAYS_TO_COMPARE_RATES).ifPresent(lineage -> {
                Map<String, List<Build>> builds = Queried.ranOn(site, queries).stream()
                        .map(query -> new Build(query, Job.of(query.query())))
                        .filter(build -> build.job().onlyBuilds())
                        .collect(Collectors.groupingBy(
                                build -> build.job().targets().get(0)));
                for (String table : lineage.tables()) {
                    List<Build> own = builds.getOrDefault(table, List.of());
                    (lineage.isUnused(table) ? unused(site, table, lineage, own) : overbuilt(site, table, lineage, own))
                            .ifPresent(found::add);
                }
            });
        }
        return found;
    }

    private static Optional<Broad> unused(Site site, String table, Lineage lineage, List<Build> builds) {
        List<Effect> effects = builds.stream()
                .filter(build -> build.job().targets().stream().allMatch(lineage::isUnused))
                .map(build -> new Effect(build.query(), 0))
                .toList();
        Optional<Storage> storage = Queried.newest(site, table)
                .map(stored -> Storage.of(site, stored, stored.partitions(), stored.columns(), lineage.ageing(table)));
        Money pipeline = new Money(effects.stream()
                .mapToLong(effect -> effect.query().remaining().nanos())
                .sum());
        if (pipeline.nanos() == 0 && storage.map(Storage::bytes).orElse(0L) < Storage.WORTH_NAMING) {
            return Optional.empty();
        }
        List<String> fed = lineage.readersOf(table).stream()
                .flatMap(job -> job.targets().stream())
                .distinct()
                .sorted()
                .toList();
        Proposal proposal = Proposal.of(
                Proposal.Change.LAYOUT,
                fed.isEmpty()
                        ? "No query reads " + table + "."
                        : table + " is read only to build " + String.join(", ", fed) + ", which nobody uses.",
                lineage.seen() + " " + storage.map(Storage::text).orElse("Its size is not known.")
                        + (effects.isEmpty()
                                ? ""
                                : " Building it cost " + Figures.dollars(pipeline.dollars())
                                        + " in the selected days."),
                (lineage.buildersOf(table).isEmpty() ? "Archive" : "Stop building it, then archive")
                        + " or drop it, once its owner confirms that nothing outside this log reads it.",
                1);
        return Optional.of(new Broad(
                site,
                proposal.onTable(table).withDdl(Sql.of(site).dropTable(table)),
                effects,
                storage.map(Storage::aMonth).orElse(Money.ZERO)));
    }

    /** Only a whole rebuild counts: fewer incremental loads would each have more to do. */
    private static Optional<Broad> overbuilt(Site site, String table, Lineage lineage, List<Build> builds) {
        List<Build> rebuilds =
                builds.stream().filter(build -> rebuildsOne(build.job())).toList();
        if (rebuilds.isEmpty() || lineage.daysSinceBuilt(table) < DAYS_TO_COMPARE_RATES) {
            return Optional.empty();
        }
        long built = lineage.buildersOf(table).stream()
                .filter(UnusedTable::rebuildsOne)
                .mapToLong(job -> job.query().paidRuns())
                .sum();
        long read = lineage.runsNeeding(table);
        if (read == 0 || built < TIMES_TOO_OFTEN * read) {
            return Optional.empty();
        }
        Proposal proposal = Proposal.of(
                Proposal.Change.SCHEDULE,
                table + " is rebuilt more often than it is read.",
                lineage.seen() + " It was rebuilt " + Figures.counted(built, "time") + " and needed by "
                        + Figures.counted(read, "run") + ". The saving is that of one rebuild for each.",
                "Rebuild it only before it is read, or make it a view.",
                1);
        List<Effect> effects = rebuilds.stream()
                .map(build -> new Effect(build.query(), (double) read / built))
                .toList();
        return Optional.of(new Broad(site, proposal.onTable(table).estimated(), effects, Money.ZERO));
    }

    private static boolean rebuildsOne(Job job) {
        return job.writes().replaces() && job.targets().size() == 1;
    }
}
