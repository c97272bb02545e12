package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Figures;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** How a finding reads in a terminal or a document. */
final class FindingView {
    static final Comparator<JsonNode> BY_WORTH =
            Comparator.comparing(FindingView::worth).reversed();

    private FindingView() {}

    /** What it saves a month in queries and storage together, by which findings are ranked. */
    static BigDecimal worth(JsonNode finding) {
        return finding.path("saving_per_month")
                .decimalValue()
                .add(finding.path("storage_saving_per_month").decimalValue());
    }

    /** With what it saves a month. */
    static List<Part> of(JsonNode finding) {
        BigDecimal storage = finding.path("storage_saving_per_month").decimalValue();
        String stored = storage.signum() == 0 ? "" : ", " + Figures.dollars(storage) + " of it in storage";
        return of(finding, worth(finding), " a month" + stored);
    }

    /** For a finding that is priced on one run. */
    static List<Part> ofARun(JsonNode finding) {
        return of(finding, finding.path("saving").decimalValue(), " a run");
    }

    private static List<Part> of(JsonNode finding, BigDecimal amount, String per) {
        String about = finding.path("estimate").asBoolean() ? "an estimated " : "";
        String saving = amount.signum() == 0 ? "" : ": saves " + about + Figures.dollars(amount) + per;
        boolean hasRemedy = !finding.path("sql").asText().isEmpty();
        List<Part> parts = new ArrayList<>();
        parts.add(new Part.Points(
                finding.path("rule").asText() + saving,
                List.of(
                        "Why: " + finding.path("cause").asText() + " "
                                + finding.path("evidence").asText(),
                        "Fix" + (hasRemedy ? " (" + finding.path("safety").asText() + ")" : "") + ": "
                                + finding.path("fix").asText())));
        for (String code : List.of("sql", "ddl")) {
            if (!finding.path(code).asText().isEmpty()) {
                parts.add(new Part.Code(finding.path(code).asText()));
            }
        }
        return parts;
    }
}
