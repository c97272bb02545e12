package dev.scanmeter.serve;

import dev.scanmeter.model.Days;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.report.Selection;
import dev.scanmeter.report.SpendStore;
import dev.scanmeter.report.Spending;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The figures for Prometheus. Totals are gauges read from the store, so they stay right through a restart. */
public final class Metrics {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";
    private static final int DAYS = 62;

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final MultiGauge daySpend = MultiGauge.builder("scanmeter.day.spend.usd")
            .description("Spend by dashboard, on each of the latest 62 days that have any")
            .register(registry);

    public MeterRegistry registry() {
        return registry;
    }

    synchronized String scrape(SpendStore store) {
        daySpend.register(store.read(Metrics::daySpend), true);
        return registry.scrape();
    }

    private static List<MultiGauge.Row<?>> daySpend(Spending spending) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        for (LocalDate day : spending.latestDays(DAYS)) {
            spending.by(Dimension.DASHBOARD, Selection.of(Days.of(day)))
                    .forEach((dashboard, sum) -> rows.add(MultiGauge.Row.of(
                            Tags.of("dashboard", dashboard, "day", day.toString()),
                            sum.usage().cost().dollars())));
        }
        return rows;
    }
}
