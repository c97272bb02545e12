package dev.scanmeter.sql;

import dev.scanmeter.sql.Query.Kept;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sources of one SELECT, numbered from the left, and their joins. */
final class Sources {
    /** An element of the array that is its first operand. */
    static final String ELEMENT = "[]";

    private final List<Relation> relations = new ArrayList<>();
    private final Map<String, Integer> byAlias = new HashMap<>();
    private final List<Join> joins = new ArrayList<>();

    /** An output of a source or of a SELECT. */
    record Field(String name, Expr value) {}

    /** Joins the sources from {@code left} with those from {@code right} up to {@code end}, on all of the terms. */
    record Join(int left, int right, int end, Kept kept, List<Expr> terms) {}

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
        List<Field> fields = new ArrayList<>(relation.starWidth());
        for (int position = 0; position < relation.starWidth(); position++) {
            fields.add(new Field(relation.names().get(position), new Expr.Column(source, position)));
        }
        return fields;
    }

    /** The fields of a value that is known to be a struct or an array of them, with {@link Relation#ANY_LEAF}. */
    Map<String, Expr> members(Expr value) {
        if (!hasMembers(value)) {
            return Map.of();
        }
        Map<String, Expr> members = new LinkedHashMap<>();
        if (value instanceof Expr.Column column) {
            relation(column.source())
                    .membersOf(column.position())
                    .forEach((name, position) -> members.put(name, new Expr.Column(column.source(), position)));
        } else {
            members(value.operands().get(0)).forEach((name, array) -> {
                List<Expr> operands = new ArrayList<>(value.operands());
                operands.set(0, array);
                members.put(name, new Expr.Call(ELEMENT, operands));
            });
        }
        return members;
    }

    boolean hasMembers(Expr value) {
        if (value instanceof Expr.Column column) {
            return !relation(column.source()).membersOf(column.position()).isEmpty();
        }
        return value instanceof Expr.Call call
                && call.isCall(ELEMENT)
                && hasMembers(call.operands().get(0));
    }

    /** The field at the end of the path, or a function of the last struct on the way that is known. */
    Expr member(Expr value, List<String> path) {
        Expr reached = value;
        for (String name : path) {
            Expr next = members(reached).get(name);
            if (next == null) {
                return Expr.opaque(List.of(reached));
            }
            reached = next;
        }
        return reached;
    }

    /** Joins the sources from {@code left} with the rest from {@code right}. */
    void join(int left, int right, Kept kept, List<Expr> on) {
        joins.add(new Join(left, right, count(), kept, Conditions.terms(on)));
    }

    /** Each comes after those that make its sides. */
    List<Join> joins() {
        return joins;
    }
}
