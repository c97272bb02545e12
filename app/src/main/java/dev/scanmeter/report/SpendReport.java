package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.model.Basis;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Spend, divided by a dimension, a period or the run. */
public final class SpendReport implements Question {
    private static final int REASONS_SHOWN = 10;

    private final Grouping by;
    private final Selection selection;
    private final int top;
    private final Optional<Previous> previous;

    public SpendReport(Parameters parameters) {
        parameters.allowOnly("by", "top", "where", "compare", "month", "since", "until");
        by = Grouping.named(parameters.one("by").orElse("dashboard"));
        selection = parameters.selection();
        top = parameters.top();
        previous = parameters.one("compare").map(this::previous);
    }

    @Override
    public JsonNode answer(Spending spending, Sites sites) {
        List<Warehouse> warehouses = sites.warehouses();
        FixedPrices fixed = new FixedPrices(warehouses, spending);
        List<ObjectNode> rows =
                listsRuns() ? runRows(fixed.addedTo(spending.runs(selection))) : sumRows(spending, fixed);
        List<ObjectNode> shown = new ArrayList<>(rows.subList(0, Math.min(top, rows.size())));
        if (by instanceof Grouping.ByPeriod) {
            shown.sort(Comparator.comparing(row -> row.required("key").asText()));
        }
        int leftOut = rows.size() - shown.size();
        Sum free = FreeTier.of(warehouses, selection, spending);
        Sum freeBefore = previous.map(before -> FreeTier.of(warehouses, during(before), spending))
                .orElse(Sum.ZERO);
        if (!free.equals(Sum.ZERO) || !freeBefore.equals(Sum.ZERO)) {
            shown.add(row(FreeTier.KEY, free, freeBefore));
        }
        ObjectNode answer = Json.answer(shown).put("rows_left_out", leftOut);
        Map<Evidence, Sum> byEvidence = fixed.addedTo(spending::byEvidence, selection);
        Sum total = byEvidence.values().stream().reduce(free, Sum::plus);
        ObjectNode totalRow = figures(answer.putObject("total"), total.usage());
        previous.ifPresent(before -> compare(
                totalRow,
                total,
                fixed.addedTo(spending::byEvidence, during(before)).values().stream()
                        .reduce(freeBefore, Sum::plus)));
        addBasis(answer.putObject("basis"), byEvidence);
        addModelFit(answer, spending.modelFit(selection));
        Tally tally = spending.tally(selection.days());
        answer.put("duplicates", tally.duplicates())
                .put("ignored", tally.ignored())
                .put("rejected", tally.rejected());
        ArrayNode reasons = answer.put("unpriced", total.unpriced()).putArray("unpriced_reasons");
        if (total.unpriced() > 0) {
            spending.byReason(selection).entrySet().stream()
                    .sorted(Comparator.comparingLong(
                            reason -> -reason.getValue().unpriced()))
                    .limit(REASONS_SHOWN)
                    .forEach(reason -> reasons.addObject()
                            .put("reason", reason.getKey())
                            .put("runs", reason.getValue().unpriced()));
        }
        return answer;
    }

    @Override
    public List<Part> parts(JsonNode answer) {
        return List.of(SpendView.of(by, previous.isPresent(), answer).over(answer));
    }

    @Override
    public Set<String> labelKeys() {
        return Question.labelKeysOf(
                selection.conditions(),
                by instanceof Grouping.ByDimension grouping ? Stream.of(grouping.dimension()) : Stream.empty());
    }

    @Override
    public boolean listsRuns() {
        return by instanceof Grouping.ByRun;
    }

    private Previous previous(String what) {
        if (!what.equalsIgnoreCase("previous")) {
            throw new InputException("'compare' must be 'previous', not '" + what + "'.");
        }
        if (listsRuns()) {
            throw new InputException("A run has no previous period to be compared with: choose another 'by'.");
        }
        return new Previous(selection.days());
    }

    private Selection during(Previous before) {
        return new Selection(before.days(), selection.conditions());
    }

    private List<ObjectNode> sumRows(Spending spending, FixedPrices fixed) {
        Map<String, Sum> sums = fixed.addedTo(runs -> sums(spending, runs, UnaryOperator.identity()), selection);
        Map<String, Sum> earlier = previous.map(
                        before -> fixed.addedTo(runs -> sums(spending, runs, before::counterpartOf), during(before)))
                .orElse(Map.of());
        earlier.keySet().forEach(key -> sums.putIfAbsent(key, Sum.ZERO));
        return sums.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, Sum> row) ->
                                row.getValue().usage().cost())
                        .reversed()
                        .thenComparing(Map.Entry::getKey))
                .map(sum -> row(sum.getKey(), sum.getValue(), earlier.getOrDefault(sum.getKey(), Sum.ZERO)))
                .toList();
    }

    private ObjectNode row(String key, Sum sum, Sum earlier) {
        ObjectNode row = figures(Json.row(key), sum.usage()).put("unpriced", sum.unpriced());
        previous.ifPresent(unused -> compare(row, sum, earlier));
        return row;
    }

    /** Provisional is the part of reported that is a share of a cluster's time, and has no idle time in it. */
    private static void addBasis(ObjectNode out, Map<Evidence, Sum> byEvidence) {
        Map<Basis, Sum> sums = new EnumMap<>(Basis.class);
        byEvidence.forEach((evidence, sum) -> sums.merge(evidence.basis(), sum, Sum::plus));
        for (Basis basis : Basis.values()) {
            figures(
                    out.putObject(basis.label()),
                    sums.getOrDefault(basis, Sum.ZERO).usage());
        }
        figures(
                out.putObject("provisional"),
                byEvidence.getOrDefault(Evidence.TIME, Sum.ZERO).usage());
    }

    private static void addModelFit(ObjectNode answer, Spending.ModelFit fit) {
        if (fit.reported() > 0) {
            answer.putObject("model")
                    .put("bytes_reported", (long) fit.reported())
                    .put("bytes_modelled", (long) fit.modelled())
                    .put("bytes_off", (long) fit.error());
        }
    }

    private Map<String, Sum> sums(Spending spending, Selection runs, UnaryOperator<LocalDate> shownAs) {
        Map<String, Sum> sums = new HashMap<>();
        if (by instanceof Grouping.ByDimension grouping) {
            sums.putAll(spending.by(grouping.dimension(), runs));
        } else if (by instanceof Grouping.ByPeriod grouping) {
            spending.byDay(runs)
                    .forEach((day, sum) -> sums.merge(grouping.period().nameAt(shownAs.apply(day)), sum, Sum::plus));
        }
        return sums;
    }

    private List<ObjectNode> runRows(List<Spending.ListedRun> runs) {
        Map<String, Long> uses =
                runs.stream().collect(Collectors.groupingBy(Spending.ListedRun::id, Collectors.counting()));
        return runs.stream()
                .map(run -> row(run, uses.getOrDefault(run.id(), 0L) > 1))
                .toList();
    }

    /** An id may come again on another day or warehouse, and keys must differ. */
    private static ObjectNode row(Spending.ListedRun run, boolean idIsShared) {
        String key = idIsShared ? run.id() + " (" + run.warehouse() + ", " + run.finishedAt() + ")" : run.id();
        ObjectNode row = figures(Json.row(key), run.usage())
                .put("finished_at", run.finishedAt().toString())
                .put("warehouse", run.warehouse())
                .put("dashboard", run.dashboard())
                .put("tile", run.tile())
                .put("user", run.user())
                .put("basis", run.basis())
                .put("reason", run.reason())
                .put("blocks_read", run.usage().blocksRead())
                .put("sql_read", run.sqlRead());
        run.tables().forEach(row.putArray("tables")::add);
        return row;
    }

    private static ObjectNode figures(ObjectNode row, Usage usage) {
        return row.put("runs", usage.runs())
                .put("bytes_scanned", usage.bytesScanned())
                .put("bytes_billed", usage.bytesBilled())
                .put("cost", usage.cost().dollars());
    }

    private static void compare(ObjectNode row, Sum now, Sum before) {
        Money cost = before.usage().cost();
        row.put("previous_cost", cost.dollars())
                .put("change", new Money(now.usage().cost().nanos() - cost.nanos()).dollars());
    }
}
