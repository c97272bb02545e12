package dev.scanmeter.sql;

import dev.scanmeter.sql.Sources.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What names mean inside one SELECT. */
final class Scope {
    private final Sources sources;
    private final Optional<Outer> outer;
    private final Map<String, Expr> columns = new HashMap<>();
    private final Map<String, Expr> aliases = new HashMap<>();
    private final List<Expr> openColumns = new ArrayList<>();

    /** The scope around a subquery, and what the subquery has used of it. */
    record Outer(Scope scope, List<Expr> used) {}

    /** Which of two meanings wins, when a name is both a column and an alias in the select list. */
    enum Prefer {
        COLUMN,
        ALIAS
    }

    Scope(Sources sources, Optional<Outer> outer) {
        this.sources = sources;
        this.outer = outer;
    }

    /** A name that two sources have means both, which is never too little. */
    void addSource(int source) {
        List<String> names = sources.relation(source).names();
        for (int position = 0; position < names.size(); position++) {
            Expr column = new Expr.Column(source, position);
            if (names.get(position).equals(Relation.ANY_NAME)) {
                openColumns.add(column);
            } else {
                columns.merge(names.get(position), column, (first, second) -> Expr.opaque(List.of(first, second)));
            }
        }
    }

    /** Gives a name the one meaning that USING leaves it. */
    void merge(Field field) {
        columns.put(field.name(), field.value());
    }

    void addAlias(String alias, Expr value) {
        aliases.putIfAbsent(alias, value);
    }

    Expr resolve(List<String> parts, Prefer prefer) {
        String first = parts.get(0);
        if (first.startsWith(Tokens.NAME_OR_TEXT)) {
            return find(List.of(Tokens.asName(first)), prefer).orElseGet(() -> Expr.text(first.substring(1)));
        }
        Optional<Expr> known = find(parts, prefer);
        if (known.isPresent()) {
            return known.get();
        }
        return amongUnknownNames().orElseGet(() -> {
            if (parts.size() == 1 && Units.isKeyword(first)) {
                return Expr.text(first);
            }
            throw new NotUnderstood("the tables have no column " + String.join(".", parts));
        });
    }

    /** The source that the parts name, as in {@code orders.*} or {@code shop.orders.*}. */
    Optional<Integer> source(List<String> parts) {
        return parts.size() > 1 && columns.containsKey(parts.get(0))
                ? Optional.empty()
                : sources.aliased(parts.get(parts.size() - 1));
    }

    private Optional<Expr> find(List<String> parts, Prefer prefer) {
        Optional<Expr> here = findHere(parts, prefer);
        if (here.isPresent() || outer.isEmpty()) {
            return here;
        }
        Optional<Expr> outside = outer.get().scope().find(parts, Prefer.COLUMN);
        outside.ifPresent(outer.get().used()::add);
        return outside.map(any -> Expr.opaque(List.copyOf(openColumns)));
    }

    private Optional<Expr> findHere(List<String> parts, Prefer prefer) {
        String first = parts.get(0);
        if (first.equals(Relation.ANY_NAME)) {
            List<Expr> all = new ArrayList<>(columns.values());
            all.addAll(openColumns);
            return Optional.of(Expr.opaque(all));
        }
        Optional<Expr> column = Optional.ofNullable(columns.get(first));
        Optional<Expr> alias = Optional.ofNullable(aliases.get(first));
        Optional<Expr> bare = prefer == Prefer.ALIAS ? alias.or(() -> column) : column.or(() -> alias);
        if (parts.size() == 1) {
            return bare.or(() -> sources.aliased(first).map(this::wholeRow));
        }
        return qualified(parts, 0)
                .or(() -> bare.map(struct -> Expr.opaque(List.of(struct))))
                .or(() -> qualified(parts, 1))
                .or(() -> qualified(parts, 2));
    }

    /** Reads the part at the position as a source's alias, the next as its column, and the rest as fields. */
    private Optional<Expr> qualified(List<String> parts, int position) {
        Optional<Integer> source =
                position + 1 < parts.size() ? sources.aliased(parts.get(position)) : Optional.empty();
        if (source.isEmpty()) {
            return Optional.empty();
        }
        Relation relation = sources.relation(source.get());
        int found = relation.names().indexOf(parts.get(position + 1));
        if (found < 0) {
            List<Expr> open = openColumns.stream()
                    .filter(each -> each instanceof Expr.Column column && column.source() == source.get())
                    .toList();
            return open.isEmpty() ? Optional.empty() : Optional.of(Expr.opaque(open));
        }
        Expr column = new Expr.Column(source.get(), found);
        return Optional.of(position + 2 == parts.size() ? column : Expr.opaque(List.of(column)));
    }

    private Expr wholeRow(int source) {
        return Expr.opaque(sources.fields(source).stream().map(Field::value).toList());
    }

    /** A name that nothing declares may belong to any source, here or outside, whose names are not known. */
    private Optional<Expr> amongUnknownNames() {
        Optional<Expr> outside = outer.flatMap(around -> around.scope().amongUnknownNames());
        outside.ifPresent(found -> outer.orElseThrow().used().add(found));
        return outside.isEmpty() && openColumns.isEmpty()
                ? Optional.empty()
                : Optional.of(Expr.opaque(List.copyOf(openColumns)));
    }
}
