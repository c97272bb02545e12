package dev.scanmeter.serve.metrics;

import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;

/** One reading of some gauges. Values given for the same series are added up, exactly. */
final class Samples {
    /** Where all that is past a cap on series is added up. */
    static final String OTHER = "(other)";

    /** A gauge's name, without the prefix, and its help text. */
    record Gauge(String name, String help) {}

    private final Map<Gauge, Map<Tags, BigDecimal>> series = new LinkedHashMap<>();

    void add(Gauge gauge, Tags labels, BigDecimal value) {
        series.computeIfAbsent(gauge, unused -> new LinkedHashMap<>()).merge(quotable(labels), value, BigDecimal::add);
    }

    void add(Gauge gauge, Tags labels, long value) {
        add(gauge, labels, BigDecimal.valueOf(value));
    }

    void addRatio(Gauge gauge, Tags labels, long part, long whole) {
        if (whole > 0) {
            add(gauge, labels, BigDecimal.valueOf((double) part / whole));
        }
    }

    Map<Gauge, Map<Tags, BigDecimal>> series() {
        return series;
    }

    /** The dashboards put names into PromQL between backticks, where nothing can be escaped, so a name holds none. */
    private static Tags quotable(Tags labels) {
        return Tags.of(labels.stream()
                .map(label -> Tag.of(label.getKey(), label.getValue().replace('`', 'ˋ')))
                .toList());
    }
}
