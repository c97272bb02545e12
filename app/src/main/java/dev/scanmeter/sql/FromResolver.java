package dev.scanmeter.sql;

import dev.scanmeter.sql.Scope.Meaning;
import dev.scanmeter.sql.Scope.Outer;
import dev.scanmeter.sql.Scope.Prefer;
import dev.scanmeter.sql.Sources.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Resolves the FROM clause of one SELECT. The values of the fields that it gives may still hold names. */
final class FromResolver {
    private static final Set<String> ONE_ROW_PER_ELEMENT = Set.of("unnest", "explode", "explode_outer");

    private final Resolver resolver;
    private final Sources sources;
    private final Scope scope;
    private final UnaryOperator<Expr> names;
    private final List<Expr> needed = new ArrayList<>();
    private final Map<Integer, List<Field>> unnested = new HashMap<>();

    FromResolver(Resolver resolver, Sources sources, Scope scope, UnaryOperator<Expr> names) {
        this.resolver = resolver;
        this.sources = sources;
        this.scope = scope;
        this.names = names;
    }

    /** What the rows depend on, besides the terms of ON. */
    List<Expr> needed() {
        return needed;
    }

    /** What {@code alias.*} stands for. */
    List<Field> fields(int source) {
        List<Field> fields = sources.fields(source);
        fields.addAll(0, unnested.getOrDefault(source, List.of()));
        return fields;
    }

    /** Adds the sources, and gives what a star stands for, in a list that is the caller's own. */
    List<Field> add(Query.From from) {
        if (from instanceof Query.Source source) {
            boolean ofStructs = addElement(source);
            Query query = ofStructs ? new Query.Generated(List.of()) : source.query();
            int number = sources.add(source.alias(), resolver.resolve(query, Optional.of(new Outer(scope, needed))));
            scope.addSource(number);
            if (!ofStructs && query instanceof Query.Generated) {
                // The alias of an UNNEST names the element, even where a table has a column of that name.
                scope.addColumn(source.alias(), new Expr.Column(number, 0));
            }
            return fields(number);
        }
        Query.Join join = (Query.Join) from;
        int leftStart = sources.count();
        List<Field> left = add(join.left());
        int rightStart = sources.count();
        List<Field> right = add(join.right());
        sources.join(leftStart, rightStart, join.kept(), Lists.mapped(join.on(), names));

        List<String> shared = join.natural() ? commonNames(left, right) : join.using();
        if (join.natural()) {
            needAllIfOpen(left, right);
            needAllIfOpen(right, left);
        }
        List<Field> keys =
                Lists.mapped(shared, name -> merged(name, valueOf(name, left), valueOf(name, right), join.kept()));
        left.addAll(right);
        if (!shared.isEmpty()) {
            Set<String> merged = Set.copyOf(shared);
            left.removeIf(field -> merged.contains(field.name()));
            left.addAll(0, keys);
        }
        SelectResolver.requireFewColumns(left.size());
        return left;
    }

    /** Whether the source unnests an array whose leaves are known. Its names then lead to those, and not to it. */
    private boolean addElement(Query.Source source) {
        Query query = source.query();
        Optional<String> column = Optional.empty();
        if (query instanceof Query.Renamed renamed && renamed.names().size() == 1) {
            column = Optional.of(renamed.names().get(0));
            query = renamed.query();
        }
        Optional<Meaning> array =
                query instanceof Query.Generated generated && generated.inputs().size() == 1
                        ? arrayOfStructs(generated.inputs().get(0))
                        : Optional.empty();
        if (array.isPresent()) {
            needed.add(scope.use(array.get().member(List.of(Relation.ANY_LEAF))));
            unnested.put(sources.count(), scope.addElement(array.get().element(), source.alias(), column));
        }
        return array.isPresent();
    }

    private Optional<Meaning> arrayOfStructs(Expr input) {
        if (input instanceof Expr.Call call
                && ONE_ROW_PER_ELEMENT.contains(call.function())
                && call.operands().size() == 1) {
            return arrayOfStructs(call.operands().get(0));
        }
        return input instanceof Expr.Name name
                ? scope.find(name.parts(), Prefer.COLUMN)
                        .filter(found -> !found.fields().isEmpty())
                : Optional.empty();
    }

    private static List<String> commonNames(List<Field> left, List<Field> right) {
        Set<String> names = Set.copyOf(Lists.mapped(right, Field::name));
        return left.stream().map(Field::name).filter(names::contains).toList();
    }

    /** Columns of unknown names could match any of the other side's. */
    private void needAllIfOpen(List<Field> side, List<Field> other) {
        List<Expr> open = openValues(side);
        if (!open.isEmpty()) {
            needed.addAll(open);
            other.forEach(field -> needed.add(names.apply(field.value())));
        }
    }

    private static List<Expr> openValues(List<Field> side) {
        List<Expr> open = new ArrayList<>();
        for (Field field : side) {
            if (field.name().equals(Relation.ANY_NAME)) {
                open.add(field.value());
            }
        }
        return open;
    }

    private Expr valueOf(String name, List<Field> side) {
        for (Field field : side) {
            if (field.name().equals(name)) {
                return names.apply(field.value());
            }
        }
        return Expr.opaque(openValues(side));
    }

    /** The key of USING is the kept side's where only one is kept, and otherwise belongs to both. */
    private Field merged(String name, Expr left, Expr right, Query.Kept kept) {
        // An earlier key's columns are needed already.
        for (Expr side : List.of(right, left)) {
            if (!Conditions.isJoinKey(side)) {
                needed.add(side);
            }
        }
        Expr both = Expr.call(kept.left() ? Conditions.EITHER_KEY : Conditions.EQUAL_KEYS, left, right);
        Expr keptSide = kept.left() ? left : right;
        Field field = new Field(name, kept.left() == kept.right() ? both : keptSide);
        scope.merge(field);
        return field;
    }
}
