package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.Figures;
import dev.scanmeter.sql.Outline;
import dev.scanmeter.sql.Phrase;
import dev.scanmeter.sql.Select;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A query's text, opened for editing. */
record Draft(Case query, Outline outline, Names names, Spelling spelling) {
    /** An edit that leaves more of the cost than this is not worth anyone's time. */
    private static final double MOST_KEPT = 0.95;

    private static final String WHERE = " WHERE ";

    /** SQL that is understood, reads the same tables, and leaves this share of the cost. */
    record Cheaper(String sql, double shareKept) {
        String effect() {
            return "costs " + Figures.percent(shareKept) + " as much";
        }
    }

    /** A comparison, and the stored column that it tests. */
    record Test(Comparison comparison, Origin origin) {
        Source table() {
            return origin.table();
        }
    }

    static Draft of(Case query) {
        Outline outline = new Outline(query.sql(), query.explanation().dialect());
        return new Draft(
                query,
                outline,
                new Names(query, outline),
                new Spelling(query.explanation().dialect()));
    }

    Engine engine() {
        return query.site().engine();
    }

    /** Whether it only returns rows, and stores none. */
    boolean isQuery() {
        return outline.whole().isAny(0, Set.of("select", "with", "("));
    }

    List<Comparison> comparisons() {
        return outline.selects().stream()
                .flatMap(select -> Comparison.allIn(select).stream())
                .toList();
    }

    List<Test> tests() {
        return comparisons().stream()
                .flatMap(test -> names.origin(test.select(), test.subject().column()).stream()
                        .map(origin -> new Test(test, origin)))
                .toList();
    }

    Optional<Cheaper> cheaper(List<Outline.Edit> edits) {
        return edits.isEmpty() ? Optional.empty() : edited(edits).flatMap(this::cheaper);
    }

    /** Empty if two edits overlap. Of several that each give one SELECT a WHERE, the later ones add to it. */
    Optional<String> edited(List<Outline.Edit> edits) {
        List<Outline.Edit> apart = new ArrayList<>();
        int reached = 0;
        for (Outline.Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Outline.Edit::start))
                .toList()) {
            if (edit.start() < reached) {
                return Optional.empty();
            }
            boolean addsToWhere = edit.text().startsWith(WHERE)
                    && apart.stream()
                            .anyMatch(other -> other.start() == edit.start()
                                    && other.text().startsWith(WHERE));
            apart.add(
                    addsToWhere
                            ? new Outline.Edit(
                                    reached, reached, " AND " + edit.text().substring(WHERE.length()))
                            : edit);
            reached = edit.end();
        }
        return Optional.of(outline.with(apart));
    }

    private Optional<Cheaper> cheaper(String sql) {
        double share = query.shareKeptBy(sql).orElse(1);
        return share <= MOST_KEPT && isSound(sql) ? Optional.of(new Cheaper(sql, share)) : Optional.empty();
    }

    /** Whether other SQL is understood, and reads the same tables. */
    boolean isSound(String sql) {
        Explanation after = query.explain(sql);
        return after.costing().shape().understood()
                && after.costing()
                        .shape()
                        .tables()
                        .equals(query.explanation().costing().shape().tables());
    }

    /** Adds a condition that every row of a SELECT must pass. */
    static Outline.Edit requiring(Select select, String condition) {
        Phrase where = select.where();
        if (where.isEmpty()) {
            return Outline.Edit.after(select.from(), WHERE + condition);
        }
        return where.find(Set.of("or")) < where.size()
                ? Outline.Edit.replacing(where, "(" + where.text() + ") AND " + condition)
                : Outline.Edit.after(where, " AND " + condition);
    }
}
