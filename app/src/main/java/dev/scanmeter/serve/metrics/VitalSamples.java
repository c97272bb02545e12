package dev.scanmeter.serve.metrics;

import dev.scanmeter.budget.Vitals;
import dev.scanmeter.serve.Totals;
import dev.scanmeter.serve.metrics.Samples.Gauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;

/** Whether the pipeline keeps up, and the ages of the 100 oldest tables. */
final class VitalSamples {
    private static final int TABLES = 100;
    private static final Gauge PROCESSING = new Gauge("processing", "1 while this instance is processing runs");
    private static final Gauge LAG_RECORDS =
            new Gauge("lag_records", "Records on the runs topic that are still to be processed");
    private static final Gauge LAG =
            new Gauge("lag_seconds", "How long the oldest record that is not in the totals has waited");
    private static final Gauge AGE = new Gauge("table_age_seconds", "The age of a table's newest snapshot");

    private VitalSamples() {}

    static void collect(Totals totals, Instant now, Samples out) {
        out.add(PROCESSING, Tags.empty(), totals.isProcessing() ? 1 : 0);
        totals.vitals().ifPresent(vitals -> {
            out.add(LAG_RECORDS, Tags.empty(), vitals.lagRecords());
            out.add(LAG, Tags.empty(), vitals.lag().toSeconds());
            vitals.tables().stream()
                    .sorted(Comparator.comparing(Vitals.TableAge::effectiveAt).thenComparing(Vitals.TableAge::table))
                    .limit(TABLES)
                    .forEach(table -> out.add(
                            AGE,
                            Tags.of("warehouse", table.warehouse(), "table", table.table()),
                            Duration.between(table.effectiveAt(), now).toSeconds()));
        });
    }
}
