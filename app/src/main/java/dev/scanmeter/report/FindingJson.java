package dev.scanmeter.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.scanmeter.advice.Advice;
import dev.scanmeter.advice.Finding;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Money;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;

/** A finding, as every answer gives it. */
final class FindingJson {
    private FindingJson() {}

    /** The months are how long a time the finding's runs are from. */
    static ObjectNode of(Finding finding, double months) {
        Proposal proposal = finding.proposal();
        return Json.MAPPER
                .createObjectNode()
                .put("rule", finding.rule())
                .put("warehouse", finding.warehouse())
                .put("table", proposal.table())
                .put("change", proposal.change().name().toLowerCase(Locale.ROOT))
                .put("cause", proposal.cause())
                .put("evidence", proposal.evidence())
                .put("fix", proposal.fix())
                .put("safety", proposal.remedy().safety().label())
                .put("saving", finding.saving().dollars())
                .put("saving_per_month", aMonth(finding.saving(), months))
                .put("storage_saving_per_month", finding.storageAMonth().dollars())
                .put("estimate", proposal.estimate())
                .put("culprit", proposal.culprit())
                .put("sql_before", finding.sqlBefore())
                .put("sql", proposal.remedy().sql())
                .put("ddl", proposal.remedy().ddl());
    }

    /** Adds a query's findings, its verdict, and its SQL as the rewrites leave it; empty if they leave it as it is. */
    static void addReview(ObjectNode row, String sql, Advice.Reviewed reviewed, double months) {
        addFindings(
                row,
                reviewed.findings().stream().map(finding -> of(finding, months)).toList());
        row.put("verdict", reviewed.verdict())
                .put(
                        "sql_after",
                        reviewed.rewritten().sql().equals(sql)
                                ? ""
                                : reviewed.rewritten().sql());
    }

    /** Adds the findings, in the order given, and their rules. */
    static void addFindings(ObjectNode row, List<ObjectNode> findings) {
        addRules(row, findings);
        row.putArray("findings").addAll(findings);
    }

    static void addRules(ObjectNode row, List<ObjectNode> findings) {
        findings.stream()
                .map(finding -> finding.path("rule").asText())
                .distinct()
                .forEach(row.putArray("rules")::add);
    }

    /** Goes after {@link #addReview}. */
    static void addExplanations(ObjectNode row, Explanation before, Advice.Reviewed reviewed) {
        row.set("explanation", ExplanationReport.of(before));
        row.set(
                "explanation_after",
                row.path("sql_after").asText().isEmpty()
                        ? row.nullNode()
                        : ExplanationReport.of(reviewed.rewritten().explanation()));
    }

    static BigDecimal aMonth(Money amount, double months) {
        return Money.ofQuotient(amount.dollars(), BigDecimal.valueOf(months)).dollars();
    }
}
