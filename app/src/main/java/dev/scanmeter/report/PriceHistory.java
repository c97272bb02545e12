package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What earlier runs cost, for a query that the model cannot price. No report is asked for until it is needed. */
final class PriceHistory {
    private static final int DAYS = 90;

    /** An average run, and how many it is the average of. */
    record Average(Usage aRun, long runs, String of) {}

    private final Function<Parameters, JsonNode> reports;
    private final List<String> where;
    private final Map<String, Map<String, List<JsonNode>>> groups = new HashMap<>();

    /** @param reports answers as {@link SpendReport} does */
    PriceHistory(Function<Parameters, JsonNode> reports, Optional<String> warehouse) {
        this.reports = reports;
        where = warehouse.map(name -> "warehouse=" + name).stream().toList();
    }

    Optional<Average> of(String pattern, String model) {
        return average("pattern", pattern, "pattern")
                .or(() -> model.isEmpty() ? Optional.empty() : average("tile", modelOf("dbt:" + model), "model"));
    }

    /** One build of a model is several statements, so it is the runs of the costliest that count its builds. */
    private Optional<Average> average(String by, String key, String of) {
        List<JsonNode> rows = groups.computeIfAbsent(by, this::grouped).getOrDefault(key, List.of());
        return rows.stream()
                .max(Comparator.comparing(row -> row.path("cost").decimalValue()))
                .map(costliest -> {
                    long all = costliest.path("runs").asLong();
                    long priced = all - costliest.path("unpriced").asLong();
                    Usage aRun = new Usage(
                            1,
                            Json.sum(rows, "bytes_scanned").longValue() / all,
                            Json.sum(rows, "bytes_billed").longValue() / all,
                            Money.ofQuotient(Json.sum(rows, "cost"), BigDecimal.valueOf(priced)),
                            0,
                            0);
                    return new Average(aRun, priced, of);
                });
    }

    /** Runs that all failed or came from a cache say nothing of the price. */
    private Map<String, List<JsonNode>> grouped(String by) {
        return rows(Map.of("by", List.of("day"), "where", where))
                .filter(PriceHistory::hasPrice)
                .map(row -> LocalDate.parse(row.path("key").asText()))
                .max(Comparator.naturalOrder())
                .stream()
                .flatMap(last -> rows(Map.of(
                        "by", List.of(by),
                        "where", where,
                        "since", List.of(last.minusDays(DAYS - 1).toString()))))
                .filter(row -> hasPrice(row) && !row.path("key").asText().equals(Dimension.NONE))
                .collect(Collectors.groupingBy(row -> by.equals("tile")
                        ? modelOf(row.path("key").asText())
                        : row.path("key").asText()));
    }

    private Stream<JsonNode> rows(Map<String, List<String>> flags) {
        return reports.apply(new Parameters(flags)).path("rows").valueStream();
    }

    private static boolean hasPrice(JsonNode row) {
        return row.path("runs").asLong() > row.path("unpriced").asLong()
                && row.path("cost").decimalValue().signum() > 0;
    }

    /** A tile's dashboard, spelt as dbt's labels spell it. */
    private static String modelOf(String tile) {
        return tile.split(" / ", 2)[0].replace('.', '_').toLowerCase(Locale.ROOT);
    }
}
