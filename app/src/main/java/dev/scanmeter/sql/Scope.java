package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Sources.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What names mean inside one SELECT. */
final class Scope {
    private final Sources sources;
    private final Optional<Outer> outer;
    private final Map<String, Expr> columns = new HashMap<>();
    private final Map<String, Supplier<Expr>> aliases = new HashMap<>();
    private final List<Expr> openColumns = new ArrayList<>();
    private final List<List<Expr>> openBySource = new ArrayList<>();
    /** The elements of unnested arrays of structs, by the one or two names that qualify their fields. */
    private final Map<List<String>, Meaning> elements = new HashMap<>();

    private final Map<String, Meaning> elementFields = new HashMap<>();
    private boolean hasUnknownTable;
    private Expr anyOpenColumn = Expr.unknown();

    /** The scope around a subquery, and what the subquery has used of it. */
    record Outer(Scope scope, List<Expr> used) {}

    /** Which of two meanings wins, when a name is both a column and an alias in the select list. */
    enum Prefer {
        COLUMN,
        ALIAS
    }

    /** A value in terms of one scope's sources. Nothing is read for it until it is {@linkplain #use used}. */
    record Meaning(Scope scope, Expr value) {
        /** The names of its fields; none unless it is known to be a struct or an array of them. */
        List<String> fields() {
            return scope.sources.members(value).keySet().stream()
                    .filter(name -> !name.equals(Relation.ANY_LEAF))
                    .toList();
        }

        Meaning member(List<String> path) {
            return new Meaning(scope, scope.sources.member(value, path));
        }

        Meaning element() {
            return new Meaning(scope, Expr.call(Sources.ELEMENT, value));
        }
    }

    Scope(Sources sources, Optional<Outer> outer) {
        this.sources = sources;
        this.outer = outer;
    }

    void addSource(int source) {
        hasUnknownTable |= sources.relation(source) instanceof TableRelation table && table.isOpen();
        List<String> names = sources.relation(source).names();
        int before = openColumns.size();
        for (int position = 0; position < names.size(); position++) {
            Expr column = new Expr.Column(source, position);
            if (names.get(position).equals(Relation.ANY_NAME)) {
                openColumns.add(column);
            } else {
                addColumn(names.get(position), column);
            }
        }
        openBySource.add(List.copyOf(openColumns.subList(before, openColumns.size())));
    }

    /** A name that two sources have means both, which is never too little. */
    void addColumn(String name, Expr column) {
        columns.merge(name, column, (first, second) -> Expr.opaque(List.of(first, second)));
    }

    /**
     * Adds an unnested struct, as the one column that is named or else as its fields.
     *
     * @return what a star stands for, as names that are still to be resolved, so that only a star reads them all
     */
    List<Field> addElement(Meaning element, String alias, Optional<String> column) {
        String unique = "element " + sources.count();
        elements.put(List.of(unique), element);
        elements.put(List.of(alias), element);
        if (column.isPresent()) {
            elements.put(List.of(alias, column.get()), element);
            elements.put(List.of(column.get()), element);
            return List.of(new Field(column.get(), new Expr.Name(List.of(unique))));
        }
        List<Field> fields = new ArrayList<>();
        for (String name : element.fields()) {
            elementFields.put(name, element.member(List.of(name)));
            fields.add(new Field(name, new Expr.Name(List.of(unique, name))));
        }
        return fields;
    }

    /** Gives a name the one meaning that USING leaves it. */
    void merge(Field field) {
        columns.put(field.name(), field.value());
    }

    /** Few aliases are used, so the value is worked out only then. */
    void addAlias(String alias, Supplier<Expr> value) {
        aliases.putIfAbsent(alias, value);
    }

    Expr resolve(List<String> parts, Prefer prefer) {
        String first = parts.get(0);
        if (first.startsWith(Tokens.NAME_OR_TEXT)) {
            return find(List.of(Tokens.asName(first)), prefer)
                    .map(this::use)
                    .orElseGet(() -> Expr.text(first.substring(1)));
        }
        Optional<Meaning> found = find(parts, prefer);
        if (found.isEmpty() && (parts.size() > 1 || first.indexOf('.') >= 0)) {
            // A column whose own name has a dot is listed as a struct's leaf is.
            found = find(Schema.path(String.join(".", parts)), prefer);
        }
        Optional<Expr> value = found.isPresent() ? Optional.of(use(found.get())) : amongUnknownNames();
        if (value.isEmpty() && (parts.size() > 1 || !Units.isKeyword(first))) {
            throw new NotUnderstood("the tables have no column " + String.join(".", parts));
        }
        return value.isPresent() ? value.get() : Expr.text(first);
    }

    /** The source that the parts name, as in {@code orders.*} or {@code shop.orders.*}. */
    Optional<Integer> source(List<String> parts) {
        boolean isPath = columns.containsKey(parts.get(0))
                || sources.aliased(parts.get(0)).isPresent();
        return parts.size() > 1 && isPath ? Optional.empty() : sources.aliased(parts.get(parts.size() - 1));
    }

    /** Where the name could be an outer column or an alias here, engines differ, so it is both. */
    Optional<Meaning> find(List<String> parts, Prefer prefer) {
        Optional<Meaning> here = findHere(parts, prefer);
        boolean onlyAlias = prefer == Prefer.COLUMN
                && parts.size() == 1
                && aliases.containsKey(parts.get(0))
                && column(parts.get(0)) == null;
        // A bare name belongs to the nearest table that could have it.
        if ((here.isPresent() && !onlyAlias) || (hasUnknownTable && parts.size() == 1)) {
            return here;
        }
        Optional<Meaning> outside =
                outer.isEmpty() ? Optional.empty() : outer.get().scope().find(parts, Prefer.COLUMN);
        if (here.isPresent() && outside.isPresent()) {
            return Optional.of(own(Expr.opaque(List.of(use(here.get()), use(outside.get())))));
        }
        return here.isPresent() ? here : outside;
    }

    /** The value in this scope's terms. What belongs to a scope outside is needed there, and is unknown here. */
    Expr use(Meaning meaning) {
        if (meaning.scope().equals(this)) {
            return meaning.value();
        }
        Outer around = outer.orElseThrow();
        around.used().add(around.scope().use(meaning));
        return anyOpenColumn();
    }

    private Optional<Meaning> findHere(List<String> parts, Prefer prefer) {
        String first = parts.get(0);
        if (first.equals(Relation.ANY_NAME)) {
            List<Expr> all = new ArrayList<>(columns.values());
            all.addAll(openColumns);
            elements.values().forEach(element -> all.add(use(element)));
            return Optional.of(own(Expr.opaque(all)));
        }
        if (parts.size() > 1) {
            return Optional.ofNullable(path(parts, prefer));
        }
        Meaning bare = bare(first, prefer);
        return bare == null ? sources.aliased(first).map(this::wholeRow) : Optional.of(bare);
    }

    private @Nullable Meaning bare(String name, Prefer prefer) {
        Supplier<Expr> alias = aliases.get(name);
        Meaning column = alias != null && prefer == Prefer.ALIAS ? null : column(name);
        return column == null && alias != null ? own(alias.get()) : column;
    }

    private @Nullable Meaning column(String name) {
        Meaning element = element(List.of(name));
        if (element != null) {
            return element;
        }
        Expr column = columns.get(name);
        return column == null ? elementFields.get(name) : own(column);
    }

    private @Nullable Meaning element(List<String> qualifiers) {
        return elements.isEmpty() ? null : elements.get(qualifiers);
    }

    private @Nullable Meaning path(List<String> parts, Prefer prefer) {
        for (int qualifiers = 2; qualifiers > 0; qualifiers--) {
            Meaning element = element(parts.subList(0, qualifiers));
            if (element != null) {
                return element.member(after(qualifiers, parts));
            }
        }
        Meaning found = qualified(parts, 0);
        Meaning struct = found == null ? bare(parts.get(0), prefer) : null;
        if (struct != null) {
            return struct.member(after(1, parts));
        }
        for (int position = 1; position <= 2 && found == null; position++) {
            found = qualified(parts, position);
        }
        return found;
    }

    /** Reads the part at the position as a source's alias, the next as its column, and the rest as fields. */
    private @Nullable Meaning qualified(List<String> parts, int position) {
        int source = position + 1 < parts.size()
                ? sources.aliased(parts.get(position)).orElse(-1)
                : -1;
        if (source < 0) {
            return null;
        }
        int found = sources.relation(source).positionOf(parts.get(position + 1));
        if (found < 0) {
            List<Expr> open = openBySource.get(source);
            return open.isEmpty() ? null : own(Expr.opaque(open));
        }
        return own(new Expr.Column(source, found)).member(after(position + 2, parts));
    }

    private Expr anyOpenColumn() {
        if (anyOpenColumn.operands().size() != openColumns.size()) {
            anyOpenColumn = Expr.opaque(openColumns);
        }
        return anyOpenColumn;
    }

    private Meaning wholeRow(int source) {
        return own(Expr.opaque(sources.fields(source).stream().map(Field::value).toList()));
    }

    private Meaning own(Expr value) {
        return new Meaning(this, value);
    }

    private static List<String> after(int count, List<String> parts) {
        return count == parts.size() ? List.of() : parts.subList(count, parts.size());
    }

    /** A name that nothing declares may belong to any source, here or outside, whose names are not known. */
    private Optional<Expr> amongUnknownNames() {
        Optional<Expr> outside =
                outer.isEmpty() ? Optional.empty() : outer.get().scope().amongUnknownNames();
        if (outside.isPresent()) {
            outer.orElseThrow().used().add(outside.get());
        }
        return outside.isEmpty() && openColumns.isEmpty() ? Optional.empty() : Optional.of(anyOpenColumn());
    }
}
