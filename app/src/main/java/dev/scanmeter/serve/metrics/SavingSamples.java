package dev.scanmeter.serve.metrics;

import dev.scanmeter.advice.Workload;
import dev.scanmeter.advice.rules.AllRules;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import dev.scanmeter.report.Selection;
import dev.scanmeter.report.Sites;
import dev.scanmeter.report.Spending;
import dev.scanmeter.report.Sum;
import dev.scanmeter.report.Workloads;
import io.micrometer.core.instrument.Tags;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What each dashboard's own fixes would have saved of its recent spend. */
final class SavingSamples {
    private static final int DASHBOARDS = 50;
    private static final Samples.Gauge SAVING = new Samples.Gauge(
            "recent_possible_saving_usd",
            "What the advised fixes would have saved on the latest 62 days that have spend");

    private SavingSamples() {}

    static Samples of(Spending spending, Sites sites) {
        Samples out = new Samples();
        List<LocalDate> days = spending.latestDays(SpendSamples.DAYS);
        if (days.isEmpty()) {
            return out;
        }
        Workload recent = Workloads.read(spending, Selection.of(SpendSamples.span(days)), sites);
        Map<String, Sum> savings = new HashMap<>();
        AllRules.adviser(Money.ZERO)
                .advise(recent.queriesAlone())
                .queries()
                .forEach(reviewed -> reviewed.findings()
                        .forEach(finding -> savings.merge(
                                reviewed.query().owner().dashboard(),
                                new Sum(Usage.ofCost(finding.saving()), 0),
                                Sum::plus)));
        Set<String> named = Set.copyOf(Ranking.costliest(savings, DASHBOARDS, Comparator.naturalOrder()));
        savings.forEach((dashboard, sum) -> out.add(
                SAVING,
                Tags.of("dashboard", named.contains(dashboard) ? dashboard : Samples.OTHER),
                sum.usage().cost().dollars()));
        return out;
    }
}
