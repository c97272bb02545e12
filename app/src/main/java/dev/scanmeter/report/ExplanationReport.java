package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.advice.Advice;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.cost.Skipping;
import dev.scanmeter.model.Basis;
import dev.scanmeter.model.Costing;
import dev.scanmeter.model.Predicate;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Traits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** An explanation as JSON, with a row for each table. A cost that is not known is null, never zero. */
public final class ExplanationReport {
    private ExplanationReport() {}

    /** Also gives the query's fixes, each priced for one run. */
    public static JsonNode withFixes(String sql, Parameters parameters, Sites sites) {
        Trial trial = Trial.of(parameters, sites);
        Explanation explanation = trial.explain(sql);
        Advice.Reviewed reviewed = trial.review(
                sql, explanation.costing().shape(), explanation.costing().usage(), BigDecimal.ONE);
        ObjectNode answer = of(explanation);
        answer.put(
                "cost_after",
                answer.path("cost").isNull()
                        ? null
                        : reviewed.rewritten().remaining().dollars());
        FindingJson.addFindings(
                answer,
                reviewed.findings().stream()
                        .filter(finding -> finding.proposal().change() != Proposal.Change.SCHEDULE)
                        .map(finding -> FindingJson.of(finding, 1)
                                .remove(List.of("saving_per_month", "storage_saving_per_month")))
                        .toList());
        return answer;
    }

    public static ObjectNode of(Explanation explanation) {
        List<ObjectNode> rows = new ArrayList<>(
                explanation.tables().stream().map(ExplanationReport::row).toList());
        explanation
                .unknownTables()
                .forEach(name ->
                        rows.add(Json.row(name).put("known", false).put("level", Traits.Level.NOTHING.label())));
        Costing costing = explanation.costing();
        ObjectNode answer = figures(Json.answer(rows), costing)
                .put("basis", costing.evidence().basis().label())
                .put("level", explanation.level().label())
                .put("bytes_estimated", explanation.tables().stream().anyMatch(Explanation.Table::bytesEstimated))
                .put("upper_bound", explanation.tables().stream().anyMatch(Explanation.Table::upperBound))
                .put("reason", costing.reason())
                .put("sql_read", costing.shape().understood())
                .put("pattern", costing.shape().pattern())
                .put("refused_by", explanation.refusedBy().orElse(""));
        ArrayNode layouts = answer.putArray("layouts");
        for (Skipping skipping : Skipping.values()) {
            figures(
                    layouts.addObject().put("key", skipping.name().toLowerCase(Locale.ROOT)),
                    explanation.costOf(skipping));
        }
        return answer;
    }

    private static ObjectNode figures(ObjectNode row, Costing costing) {
        return row.put("blocks_read", costing.usage().blocksRead())
                .put("bytes_scanned", costing.usage().bytesScanned())
                .put("bytes_billed", costing.usage().bytesBilled())
                .put(
                        "cost",
                        costing.evidence().basis() == Basis.UNPRICED
                                ? null
                                : costing.usage().cost().dollars());
    }

    private static ObjectNode row(Explanation.Table table) {
        ObjectNode row = Json.row(table.name())
                .put("known", true)
                .put("level", table.level().label())
                .put("bytes_estimated", table.bytesEstimated())
                .put("upper_bound", table.upperBound())
                .put("partition_by", table.layout().partitionBy())
                .put("cluster_by", String.join(", ", table.layout().clusterBy()))
                .put("blocks", table.blocks())
                .put("blocks_read", table.blocksRead())
                .put("bytes", table.bytes())
                .put("bytes_before_clustering", table.bytesBeforeClustering())
                .put("bytes_scanned", table.bytesRead())
                .put("bytes_rewritten", table.bytesRewritten());
        ArrayNode columns = row.putArray("columns");
        table.columns()
                .forEach(column -> columns.addObject()
                        .put("name", column.name())
                        .put("read", column.isRead())
                        .put("bytes", column.bytes())
                        .put("bytes_scanned", column.bytesRead()));
        ArrayNode filters = row.putArray("filters");
        table.filters()
                .forEach(filter -> filters.addObject()
                        .put("filter", filter.text())
                        .put("blocks_skipped", filter.blocksSkipped())
                        .put(
                                "why_not",
                                filter.blocksSkipped() > 0
                                        ? ""
                                        : filter.obstacle()
                                                .map(obstacle -> inWords(obstacle, table.layout()))
                                                .orElse("every block may hold a match")));
        table.stopped()
                .forEach(stopped -> filters.addObject()
                        .put("filter", "a filter on " + stopped.column())
                        .put("blocks_skipped", 0)
                        .put("why_not", stopped.barrier().reason()));
        ObjectNode map = row.putObject("map")
                .put("first", table.map().first())
                .put("last", table.map().last());
        table.map().shares().forEach(map.putArray("shares_read")::add);
        return row;
    }

    private static String inWords(Predicate.Opaque obstacle, Layout layout) {
        return switch (obstacle) {
            case NOT_A_KEY ->
                layout.equals(Layout.NONE)
                        ? "the table is neither partitioned nor clustered"
                        : "it tests a column that the table is not partitioned or clustered by";
            case BOUNDS_UNKNOWN ->
                "the metadata does not say which blocks hold which values, so the engine may skip more";
            case HIDDEN_BY_FUNCTION -> "a function or arithmetic hides the column from this engine";
            case NOT_CONSTANT -> "the column is not compared with a constant";
            case OTHER_TYPE -> "the constant is not of the column's type";
            case NOT_A_RANGE -> "the metadata cannot answer this kind of test";
            case OR_ACROSS_COLUMNS -> "an OR joins it to a test of another column";
            case NOT_STATED -> "the vendor does not say whether this function skips, so the estimate may be too high";
        };
    }
}
