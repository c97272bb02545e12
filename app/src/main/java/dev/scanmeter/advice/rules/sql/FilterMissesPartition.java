package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Proposal.Change;
import dev.scanmeter.advice.Proposal.Safety;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.advice.rules.sql.Draft.Test;
import dev.scanmeter.advice.rules.sql.Operand.Form;
import dev.scanmeter.sql.Outline.Edit;
import dev.scanmeter.sql.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A filter on a sibling of the partition column, such as the time of which that column is the date. */
final class FilterMissesPartition implements QueryRule {
    @Override
    public String id() {
        return "filter-misses-partition";
    }

    @Override
    public boolean mayRewrite() {
        return true;
    }

    @Override
    public Optional<Proposal> review(Case query) {
        if (!Signs.hasFilter(query, filter -> true)
                || query.explanation().tables().stream()
                        .noneMatch(table -> Source.skipsNoPartitions(table)
                                || query.site().derived().containsKey(table.name()))) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        List<Test> tests = draft.tests().stream()
                .filter(test -> test.table().layout().partitioning().isPresent()
                        && !test.origin().isPartitionColumn())
                .toList();
        return declared(draft, tests).or(() -> guessed(draft, tests));
    }

    /** Whether the test picks days or times by a column that is not the partition column. */
    static boolean picksTimes(Test test) {
        Comparison comparison = test.comparison();
        return !test.origin().isPartitionColumn()
                && test.table().timeKey().isPresent()
                && comparison.isWithConstants()
                && (comparison.subject().keepsOrder()
                        || comparison.values().stream().allMatch(FilterMissesPartition::isTime));
    }

    private static boolean isTime(Phrase value) {
        return DayRange.timeOf(value).isPresent()
                || Stream.of("current_date", "current_timestamp", "current_datetime", "now")
                        .anyMatch(value::has);
    }

    private static Optional<Proposal> declared(Draft draft, List<Test> tests) {
        List<Edit> edits = new ArrayList<>();
        List<Test> mended = new ArrayList<>();
        for (Test test : tests) {
            Derivation.declared(test.table(), draft.spelling().dialect()).stream()
                    .flatMap(derivation -> edit(draft, test, derivation).stream())
                    .findFirst()
                    .ifPresent(edit -> {
                        edits.add(edit);
                        mended.add(test);
                    });
        }
        return draft.cheaper(edits)
                .filter(cheaper -> skipsMore(draft.query(), cheaper.sql()))
                .map(cheaper -> {
                    Test test = mended.get(0);
                    return proposal(
                                    test,
                                    Change.REWRITE,
                                    "The configuration says how the two are tied. Filtered on " + key(test) + ", it "
                                            + cheaper.effect() + ".",
                                    "Filter on " + key(test) + ".",
                                    cheaper.shareKept())
                            .withSql(cheaper.sql(), Safety.SAME_RESULT);
                });
    }

    /** Beside a filter that already picks the same partitions, the sibling's is no miss. */
    private static boolean skipsMore(Case query, String sql) {
        return query.explain(sql).costing().usage().blocksRead()
                < query.explanation().costing().usage().blocksRead();
    }

    private static Optional<Proposal> guessed(Draft draft, List<Test> tests) {
        List<Test> timed = tests.stream()
                .filter(test -> picksTimes(test)
                        && Source.skipsNoPartitions(test.table().read()))
                .filter(test -> !test.table().derived().containsKey(key(test)))
                .toList();
        if (timed.isEmpty()) {
            return Optional.empty();
        }
        Test test = timed.get(0);
        String expression = "DATE(" + draft.spelling().name(test.origin().column()) + ")";
        boolean holdsDays = test.table().holdsDays(key(test));
        List<Edit> edits = timed.stream()
                .filter(other -> other.table().name().equals(test.table().name()))
                .flatMap(other ->
                        Derivation.of(key(test), expression, draft.spelling().dialect())
                                .flatMap(guess -> holdsDays ? edit(draft, other, guess) : sameDays(draft, other, guess))
                                .stream())
                .toList();
        String fix = holdsDays
                ? "If " + key(test) + " is always " + expression + ", declare that under derived, and filter on it."
                : "If " + key(test) + " falls on the same day, filter on it as well.";
        return draft.cheaper(edits)
                .map(cheaper -> proposal(
                                test,
                                Change.NARROWING,
                                "If both always fall on the same day, a filter on " + key(test) + " " + cheaper.effect()
                                        + ".",
                                fix,
                                cheaper.shareKept())
                        .withSql(cheaper.sql(), Safety.CHECK_WITH_OWNER)
                        .estimated())
                .or(() -> edits.isEmpty()
                        ? Optional.of(proposal(test, Change.NOTE, "The saving is not priced.", fix, 1))
                        : Optional.empty());
    }

    /** For a partition column that holds times, and so can only be given a range of days. */
    private static Optional<Edit> sameDays(Draft draft, Test test, Derivation guess) {
        Comparison comparison = test.comparison();
        Optional<List<DayRange>> days = DayRange.touching(comparison);
        return draft.names()
                .sibling(comparison.select(), test.origin(), guess.column(), draft.spelling())
                .filter(any -> guess.source().equals(test.origin().column()))
                .flatMap(key -> days.map(ranges -> draft.spelling().within(key, ranges, false)))
                .map(implied -> Edit.after(comparison.whole(), " AND " + implied));
    }

    private static Optional<Edit> edit(Draft draft, Test test, Derivation derivation) {
        Comparison comparison = test.comparison();
        Origin origin = test.origin();
        Spelling spelling = draft.spelling();
        if (derivation.column().equals(origin.column())
                && Source.isPartitionColumn(test.table().read(), derivation.source())) {
            return draft.names()
                    .sibling(comparison.select(), origin, derivation.source(), spelling)
                    .map(key -> derivation.expression().around(key))
                    .map(text -> derivation.expression().form() == Form.OTHER ? "(" + text + ")" : text)
                    .map(text -> Edit.replacing(comparison.subject().column(), text));
        }
        if (!derivation.source().equals(origin.column())
                || !Source.isPartitionColumn(test.table().read(), derivation.column())) {
            return Optional.empty();
        }
        Optional<String> key = draft.names().sibling(comparison.select(), origin, derivation.column(), spelling);
        if (key.isEmpty()) {
            String inner = Names.qualified(origin.select(), origin.item(), derivation.column(), spelling);
            return derivation
                    .impliedBy(comparison, inner, spelling)
                    .filter(any -> origin.isOpen() && comparison.isRequired())
                    .map(implied -> Draft.requiring(origin.select(), implied));
        }
        if (comparison.subject().isLike(derivation.expression())) {
            return Optional.of(Edit.replacing(comparison.subject().whole(), key.get()));
        }
        return derivation
                .impliedBy(comparison, key.get(), spelling)
                .map(implied -> Edit.after(comparison.whole(), " AND " + implied));
    }

    private static Proposal proposal(Test test, Change change, String effect, String fix, double shareKept) {
        return Proposal.of(
                        change,
                        "It filters on " + test.origin().column() + ", but "
                                + test.table().name() + " is partitioned by " + key(test) + ".",
                        "It reads " + test.table().blocksRead() + ". " + effect,
                        fix,
                        shareKept)
                .onTable(test.table().name())
                .blaming(test.comparison().whole().text());
    }

    private static String key(Test test) {
        return test.table().layout().partitioning().orElseThrow().column();
    }
}
