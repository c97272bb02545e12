package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Proposal.Change;
import dev.scanmeter.advice.Proposal.Safety;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Outline.Edit;
import dev.scanmeter.sql.Phrase;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** A star in the result, which reads columns that nobody looks at. One in a subquery costs nothing by itself. */
final class SelectStar implements QueryRule {
    private static final String CAUSE = "SELECT * reads every column, shown or not.";
    private static final String FIX = "Select only the columns that are shown.";
    private static final Pattern STAR = Pattern.compile("(?<!\\()\\*");
    private static final int MOST_LEFT_OUT = 3;

    @Override
    public String id() {
        return "select-star";
    }

    @Override
    public boolean mayRewrite() {
        return true;
    }

    @Override
    public Optional<Proposal> review(Case query) {
        if (!STAR.matcher(query.sql()).find() || !(query.isModelled() || Signs.lacksMetadata(query))) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        List<Stars> sides = Stars.of(draft);
        if (!draft.isQuery()
                || sides.isEmpty()
                || sides.stream().anyMatch(side -> side.all().isEmpty())) {
            return Optional.empty();
        }
        List<String> uses = query.query().uses();
        Optional<List<Edit>> shown =
                uses.isEmpty() ? Optional.empty() : edits(draft, sides, side -> side.narrowedTo(uses));
        Optional<Proposal> proposal;
        if (!query.isModelled()) {
            proposal = sides.get(0).reachTable() ? Optional.of(unpriced(draft, shown)) : Optional.empty();
        } else if (shown.isPresent()) {
            proposal = draft.cheaper(shown.get())
                    .map(cheaper -> Proposal.of(
                                    Change.REWRITE,
                                    CAUSE,
                                    "The tile shows " + String.join(", ", uses) + ". With only those, it "
                                            + cheaper.effect() + ".",
                                    FIX,
                                    cheaper.shareKept())
                            .withSql(cheaper.sql(), Safety.SAME_RESULT));
        } else {
            proposal = withoutWidest(draft, sides);
        }
        List<String> tables = query.explanation().costing().shape().tables();
        return proposal.map(found -> found.onTable(tables.size() == 1 ? tables.get(0) : "")
                .blaming(sides.get(0).all().get(0).text()));
    }

    /** Sides are matched by position, so they are edited only if all have the same columns, and keep every row. */
    private static Optional<List<Edit>> edits(
            Draft draft, List<Stars> sides, Function<Stars, Optional<List<Edit>>> edit) {
        Phrase whole = draft.outline().whole().bare();
        List<Edit> edits = new ArrayList<>();
        for (Stars side : sides) {
            Optional<List<Edit>> own = edit.apply(side);
            boolean isLikeFirst = !side.columns().isEmpty()
                    && side.columns().equals(sides.get(0).columns())
                    && side.select().list().list().size() == 1;
            if (own.isEmpty() || (side.select().combined() && !(isLikeFirst && keepsAllRows(whole, sides.size())))) {
                return Optional.empty();
            }
            edits.addAll(own.get());
        }
        return Optional.of(edits);
    }

    private static boolean keepsAllRows(Phrase whole, int sides) {
        int unions = 0;
        for (int at = 0; at < whole.size(); at = whole.next(at)) {
            if (whole.isAny(at, Set.of("union", "intersect", "except", "minus")) && !whole.is(at - 1, "*")) {
                if (!whole.is(at, "union") || !whole.is(at + 1, "all")) {
                    return false;
                }
                unions++;
            }
        }
        return unions == sides - 1;
    }

    private static Optional<Proposal> withoutWidest(Draft draft, List<Stars> sides) {
        List<String> widest = widest(draft, sides.get(0));
        if (widest.isEmpty()) {
            return Optional.empty();
        }
        String names = String.join(", ", widest);
        String hint = draft.query().query().uses().isEmpty()
                ? " List the tile's columns under uses to get its exact rewrite."
                : " The columns under uses could not all be found in its result.";
        return edits(draft, sides, side -> side.without(widest))
                .flatMap(draft::cheaper)
                .map(cheaper -> Proposal.of(
                                Change.NARROWING,
                                CAUSE,
                                "Without the widest, " + names + ", it " + cheaper.effect() + "." + hint,
                                "Leave out " + names + ", or select only the columns that are shown.",
                                cheaper.shareKept())
                        .withSql(cheaper.sql(), Safety.CHECK_WITH_OWNER));
    }

    /** The widest column that only a star asks for, and the next ones if they are twice as wide as the mean. */
    private static List<String> widest(Draft draft, Stars stars) {
        Map<String, Long> bytes = new HashMap<>();
        draft.query()
                .explanation()
                .tables()
                .forEach(table -> table.columns()
                        .forEach(column ->
                                bytes.merge(Schema.path(column.name()).get(0), column.bytesRead(), Long::sum)));
        double mean =
                bytes.values().stream().mapToLong(Long::longValue).average().orElse(0);
        List<String> uses =
                draft.query().query().uses().stream().map(Stars::lower).toList();
        List<String> columns = stars.columns();
        List<String> ranked = bytes.entrySet().stream()
                .filter(column -> column.getValue() > 0 && columns.size() > 1)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .filter(column -> columns.contains(column) && !uses.contains(column))
                .filter(column -> !Names.mentions(draft.outline().whole(), column))
                .limit(MOST_LEFT_OUT)
                .toList();
        return ranked.stream()
                .filter(column -> column.equals(ranked.get(0)) || bytes.getOrDefault(column, 0L) >= 2 * mean)
                .toList();
    }

    private static Proposal unpriced(Draft draft, Optional<List<Edit>> shown) {
        String evidence = "The sizes of the columns are not known, so the saving is not priced.";
        return shown.flatMap(draft::edited)
                .filter(draft::isSound)
                .map(sql -> Proposal.of(Change.REWRITE, CAUSE, evidence, FIX, 1).withSql(sql, Safety.SAME_RESULT))
                .orElseGet(() -> Proposal.of(Change.NOTE, CAUSE, evidence, FIX, 1));
    }
}
