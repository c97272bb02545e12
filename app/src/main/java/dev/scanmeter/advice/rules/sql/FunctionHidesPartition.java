package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Proposal.Change;
import dev.scanmeter.advice.Proposal.Safety;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.advice.rules.sql.Draft.Test;
import dev.scanmeter.advice.rules.sql.Operand.Form;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Predicate.Opaque;
import dev.scanmeter.sql.Outline.Edit;
import dev.scanmeter.sql.Phrase;
import java.util.List;
import java.util.Optional;

/** A partition or clustering column inside a function that this engine cannot skip through. */
final class FunctionHidesPartition implements QueryRule {
    @Override
    public String id() {
        return "function-hides-partition";
    }

    @Override
    public boolean mayRewrite() {
        return true;
    }

    @Override
    public Optional<Proposal> review(Case query) {
        if (!Signs.hasFilter(query, FunctionHidesPartition::isHidden)) {
            return Signs.reportedFullScan(query).flatMap(evidence -> reported(Draft.of(query), evidence));
        }
        Draft draft = Draft.of(query);
        List<Test> tests = draft.tests().stream()
                .filter(test -> test.comparison().subject().form() != Form.BARE
                        && test.comparison().isWithConstants())
                .filter(test -> test.table().read().filters().stream()
                        .anyMatch(filter -> isHidden(filter)
                                && filter.columns().contains(test.origin().column())))
                .toList();
        List<Test> ofTimes =
                tests.stream().filter(test -> test.origin().isTimeKey()).toList();
        List<Edit> edits = ofTimes.stream()
                .flatMap(test -> new Unwrapping(test.comparison(), test.origin(), draft.spelling()).edit().stream())
                .toList();
        return draft.cheaper(edits)
                .map(cheaper -> rewrite(ofTimes.get(0), cheaper, Safety.SAME_RESULT))
                .or(() -> tests.stream()
                        .flatMap(test -> asNumbers(draft, test).stream())
                        .findFirst())
                .or(() -> edits.isEmpty() ? unpriced(query) : Optional.empty());
    }

    private static boolean isHidden(Explanation.Filter filter) {
        return filter.obstacle().equals(Optional.of(Opaque.HIDDEN_BY_FUNCTION));
    }

    /** The metadata does not show that the column holds only whole numbers, so the owner must. */
    private static Optional<Proposal> asNumbers(Draft draft, Test test) {
        Comparison comparison = test.comparison();
        List<String> values = comparison.values().stream().map(Phrase::text).toList();
        if (comparison.subject().form() != Form.CAST_TO_TEXT
                || !List.of("=", "in").contains(comparison.operator())
                || !values.stream().allMatch(value -> value.matches("'(0|-?[1-9]\\d*)'"))) {
            return Optional.empty();
        }
        String bare = comparison.subject().column().text() + " "
                + Derivation.restated(comparison.operator(), values).replace("'", "");
        return draft.cheaper(List.of(Edit.replacing(comparison.whole(), bare)))
                .map(cheaper -> rewrite(test, cheaper, Safety.CHECK_WITH_OWNER));
    }

    private static Proposal rewrite(Test test, Draft.Cheaper cheaper, Safety safety) {
        String evidence =
                "It reads " + test.table().blocksRead() + ". With the column bare, it " + cheaper.effect() + ".";
        return proposal(Change.REWRITE, test.origin().column(), evidence, cheaper.shareKept())
                .withSql(cheaper.sql(), safety)
                .onTable(test.table().name())
                .blaming(test.comparison().whole().text());
    }

    /** Beside a filter that does skip, a function of the same column, such as its weekday, is no fault. */
    private static Optional<Proposal> unpriced(Case query) {
        return query.explanation().tables().stream()
                .filter(Source::skipsNoPartitions)
                .filter(table -> table.blocks() > 1)
                .flatMap(table -> table.filters().stream()
                        .filter(FunctionHidesPartition::isHidden)
                        .flatMap(filter -> filter.columns().stream())
                        .filter(table.layout()::isKey)
                        .map(column -> proposal(
                                        Change.NOTE,
                                        column,
                                        "It reads " + Source.blocksRead(table) + ". No equal filter could be "
                                                + "worked out, so the saving is not priced.",
                                        1)
                                .onTable(table.name())))
                .findFirst();
    }

    private static Optional<Proposal> reported(Draft draft, String scanned) {
        List<Comparison> required = draft.comparisons().stream()
                .filter(test -> test.isRequired() && test.isWithConstants())
                .toList();
        return required.stream()
                .filter(test -> test.subject().form() != Form.BARE)
                .findFirst()
                .map(test -> {
                    Phrase column = test.subject().column();
                    Proposal found = proposal(
                                    Change.NOTE,
                                    Names.nameOf(column),
                                    scanned + " The saving depends on how the table is ordered, and is not priced.",
                                    1)
                            .blaming(test.whole().text());
                    return DayRange.passing(test, false)
                            .map(days -> Edit.replacing(
                                    test.whole(), draft.spelling().within(column.text(), days, false)))
                            .map(edit -> draft.outline().with(List.of(edit)))
                            .filter(draft::isSound)
                            .map(sql -> found.withSql(sql, Safety.CHECK_WITH_OWNER))
                            .orElse(found);
                });
    }

    private static Proposal proposal(Change change, String column, String evidence, double shareKept) {
        return Proposal.of(
                change,
                "A function around " + column + " keeps its filter from skipping data.",
                evidence,
                "Compare " + column + " itself with constants.",
                shareKept);
    }
}
