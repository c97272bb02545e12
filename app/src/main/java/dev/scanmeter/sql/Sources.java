package dev.scanmeter.sql;

import dev.scanmeter.sql.Query.Kept;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sources of one SELECT, numbered from the left, and the conditions that have been dealt out to them. */
final class Sources {
    private final List<Relation> relations = new ArrayList<>();
    private final Map<String, Integer> byAlias = new HashMap<>();
    private final BitSet padded = new BitSet();
    private final Pushdown pushdown = new Pushdown();

    /** An output of a source or of a SELECT. */
    record Field(String name, Expr value) {}

    int add(String alias, Relation relation) {
        byAlias.putIfAbsent(alias, count());
        relations.add(relation);
        return count() - 1;
    }

    int count() {
        return relations.size();
    }

    Relation relation(int source) {
        return relations.get(source);
    }

    Optional<Integer> aliased(String alias) {
        return Optional.ofNullable(byAlias.get(alias));
    }

    /** What {@code alias.*} stands for. */
    List<Field> fields(int source) {
        Relation relation = relations.get(source);
        return relation.allOutputs().stream()
                .mapToObj(position -> new Field(relation.names().get(position), new Expr.Column(source, position)))
                .toList();
    }

    Pushdown pushdown() {
        return pushdown;
    }

    /** Deals out a term that is tested after all the joins. */
    void place(Expr term, Pushdown target) {
        BitSet all = new BitSet();
        all.set(0, count());
        target.place(term, all, padded);
    }

    /** Joins the sources from {@code left} with those from {@code right}. ON cannot remove rows of a side that is kept. */
    void join(int left, int right, Kept kept, List<Expr> on) {
        BitSet open = new BitSet();
        open.set(left, right, !kept.left());
        open.set(right, count(), !kept.right());
        Conditions.terms(on).forEach(term -> pushdown.place(term, open, padded));
        if (kept.left()) {
            padded.set(right, count());
        }
        if (kept.right()) {
            padded.set(left, right);
        }
    }
}
