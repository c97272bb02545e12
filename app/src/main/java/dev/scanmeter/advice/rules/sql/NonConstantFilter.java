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
import dev.scanmeter.sql.Select;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A partition column compared with a subquery, whose value is not known when the partitions are chosen. */
final class NonConstantFilter implements QueryRule {
    @Override
    public String id() {
        return "non-constant-filter";
    }

    @Override
    public boolean mayRewrite() {
        return true;
    }

    @Override
    public Optional<Proposal> review(Case query) {
        String sql = query.sql().toLowerCase(Locale.ROOT);
        if (sql.indexOf("select") == sql.lastIndexOf("select")) {
            return Optional.empty();
        }
        if (!query.isModelled()) {
            return Signs.reportedFullScan(query)
                    .flatMap(scanned -> Draft.of(query).comparisons().stream()
                            .filter(test ->
                                    hasSubquery(test) && !test.operator().equals("in"))
                            .findFirst()
                            .map(test -> unpriced(test, scanned)));
        }
        if (Signs.skipsAtRunTime(query)) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        return draft.tests().stream()
                .filter(test -> test.origin().isPartitionColumn() && hasSubquery(test.comparison()))
                .filter(test -> test.table().read().blocks() > 1
                        && Source.skipsNoPartitions(test.table().read()))
                .findFirst()
                .map(test -> newest(draft, test)
                        .orElseGet(() -> unpriced(
                                test.comparison(), "It reads " + test.table().blocksRead() + "."))
                        .onTable(test.table().name()));
    }

    private static boolean hasSubquery(Comparison test) {
        return test.values().stream().anyMatch(value -> value.has("select"));
    }

    private static Optional<Proposal> newest(Draft draft, Test test) {
        Comparison comparison = test.comparison();
        if (!test.origin().isTimeKey()
                || !List.of("=", ">=", "in").contains(comparison.operator())
                || !asksNewest(draft, test)) {
            return Optional.empty();
        }
        Window window = new Window(
                draft,
                test.table(),
                comparison.subject().column().text(),
                test.table().newestDays(1).orElseThrow());
        return draft.cheaper(List.of(Edit.after(comparison.whole(), " AND " + window.condition())))
                .map(cheaper -> Proposal.of(
                                Change.REWRITE,
                                cause(comparison),
                                "It reads " + test.table().blocksRead()
                                        + " to find the newest. With a constant bound, it " + cheaper.effect() + ". "
                                        + window.upkeep(),
                                "Add a constant bound on " + test.origin().column() + " beside the subquery.",
                                cheaper.shareKept())
                        .withSql(cheaper.sql(), Safety.CHECK_WITH_OWNER)
                        .blaming(comparison.whole().text()));
    }

    /** Whether the other side is just the greatest value of the same expression in the whole table. */
    private static boolean asksNewest(Draft draft, Test test) {
        Phrase value = test.comparison().values().get(0).bare();
        Operand subject = test.comparison().subject();
        for (Select inner : draft.outline().selects()) {
            Phrase list = inner.list();
            if (inner.whole().start() == value.start()
                    && inner.from().end() == value.end()
                    && inner.items().size() == 1
                    && list.is(0, "max")
                    && list.next(1) == list.size()) {
                return Operand.of(list.inside(1))
                        .filter(greatest -> greatest.isLike(subject)
                                && List.of(Form.BARE, Form.DAY).contains(subject.form()))
                        .flatMap(greatest -> draft.names().origin(inner, greatest.column()))
                        .filter(origin -> origin.isTimeKey()
                                && origin.through().size() == 1
                                && origin.table().name().equals(test.table().name()))
                        .isPresent();
            }
        }
        return false;
    }

    private static Proposal unpriced(Comparison test, String scanned) {
        return Proposal.of(
                        Change.NOTE,
                        cause(test),
                        scanned + " What the subquery returns is not known, so the saving is not priced.",
                        "Work the value out first and pass it as a variable, or add a constant bound beside it.",
                        1)
                .blaming(test.whole().text());
    }

    private static String cause(Comparison test) {
        return "It compares " + Names.nameOf(test.subject().column()) + " with a subquery, which skips no partitions.";
    }
}
