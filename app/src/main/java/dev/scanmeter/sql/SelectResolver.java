package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Scope.Outer;
import dev.scanmeter.sql.Scope.Prefer;
import dev.scanmeter.sql.Sources.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Resolves the names of one SELECT. */
final class SelectResolver {
    private static final int MAX_COLUMNS = 20_000;
    /** In a select list, these change the number of rows. */
    private static final Set<String> GENERATORS = Set.of("unnest", "explode", "explode_outer", "posexplode", "inline");

    private final Resolver resolver;
    private final Sources sources = new Sources();
    private final Scope scope;
    private final List<Field> items = new ArrayList<>();
    private final List<Expr> alwaysNeeded = new ArrayList<>();

    SelectResolver(Resolver resolver, Optional<Outer> outer) {
        this.resolver = resolver;
        this.scope = new Scope(sources, outer);
    }

    Relation generated(Query.Generated generated) {
        alwaysNeeded.addAll(resolve(generated.inputs(), Prefer.COLUMN));
        items.add(new Field(Relation.ANY_NAME, Expr.unknown()));
        return relation(false);
    }

    Relation select(Query.Select select) {
        List<Field> everything = select.from().isPresent() ? from(select.from().get()) : List.of();
        for (Query.Item item : select.items()) {
            if (item instanceof Query.Named named) {
                Expr value = resolve(named.value(), Prefer.COLUMN);
                scope.addAlias(named.name(), value instanceof Expr.Column ? value : new Expr.Output(items.size()));
                items.add(new Field(named.name(), value));
            } else {
                star((Query.Star) item, everything);
            }
            requireFewColumns(items);
        }
        Query.Clauses clauses = select.clauses();
        for (Expr term : Conditions.terms(resolve(clauses.where(), Prefer.COLUMN))) {
            sources.place(term, sources.pushdown());
        }
        having(clauses);
        alwaysNeeded.addAll(sources.pushdown().residue());
        alwaysNeeded.addAll(resolve(clauses.others(), Prefer.ALIAS));
        clauses.grouping().keys().forEach(this::needKey);
        clauses.orderBy().forEach(this::needKey);
        IntStream.range(0, items.size())
                .filter(position -> decidesRows(items.get(position).value(), clauses))
                .forEach(position -> alwaysNeeded.add(new Expr.Output(position)));
        return relation(!clauses.limited() && !clauses.grouping().subtotals());
    }

    private Relation relation(boolean passesFilters) {
        List<String> names = items.stream().map(Field::name).toList();
        List<Expr> values = items.stream().map(Field::value).toList();
        return new SelectRelation(names, values, sources, alwaysNeeded, passesFilters);
    }

    private static boolean decidesRows(Expr item, Query.Clauses clauses) {
        return clauses.distinct()
                || (clauses.grouping().byAllItems() && !item.contains(part -> part.isCall(Expr.Call.AGGREGATE)))
                || item.contains(part -> part instanceof Expr.Call call && GENERATORS.contains(call.function()));
    }

    /** A column that HAVING compares outside any function is a key of the groups, so testing it early is the same. */
    private void having(Query.Clauses clauses) {
        for (Expr term : Conditions.terms(resolve(clauses.having(), Prefer.ALIAS))) {
            alwaysNeeded.add(term);
            if (!clauses.grouping().subtotals()) {
                sources.place(term, sources.pushdown());
            }
        }
    }

    private void needKey(Expr key) {
        boolean open = items.stream().anyMatch(item -> item.name().equals(Relation.ANY_NAME));
        if (key instanceof Expr.Constant constant && constant.value() instanceof Value.Numeric number) {
            int position = number.value().intValue() - 1;
            IntStream.range(0, items.size())
                    .filter(each -> open || each == position)
                    .forEach(each -> alwaysNeeded.add(new Expr.Output(each)));
        } else if (key.equals(new Expr.Name(List.of("all")))) {
            IntStream.range(0, items.size()).forEach(each -> alwaysNeeded.add(new Expr.Output(each)));
        } else {
            alwaysNeeded.add(resolve(key, Prefer.ALIAS));
        }
    }

    private void star(Query.Star star, List<Field> everything) {
        List<Field> fields = star.qualifier().map(this::fieldsOf).orElse(everything);
        for (Field field : fields) {
            Expr replacement = star.replace().get(field.name());
            if (!star.except().contains(field.name())) {
                items.add(replacement == null ? field : new Field(field.name(), resolve(replacement, Prefer.COLUMN)));
            }
        }
        // A replaced column whose name is not known could be used under any name.
        star.replace().forEach((name, replacement) -> {
            if (fields.stream().noneMatch(field -> field.name().equals(name))) {
                items.add(new Field(Relation.ANY_NAME, resolve(replacement, Prefer.COLUMN)));
            }
        });
    }

    /** A source's columns, or the unknown fields of a struct. */
    private List<Field> fieldsOf(Expr qualifier) {
        Optional<Integer> source = qualifier instanceof Expr.Name name ? scope.source(name.parts()) : Optional.empty();
        return source.map(sources::fields)
                .orElseGet(() -> List.of(new Field(Relation.ANY_NAME, resolve(qualifier, Prefer.COLUMN))));
    }

    /** Adds the sources, and gives what a star stands for. */
    private List<Field> from(Query.From from) {
        if (from instanceof Query.Source source) {
            Relation relation = resolver.resolve(source.query(), Optional.of(new Outer(scope, alwaysNeeded)));
            int number = sources.add(source.alias(), relation);
            scope.addSource(number);
            return sources.fields(number);
        }
        Query.Join join = (Query.Join) from;
        int leftStart = sources.count();
        List<Field> left = from(join.left());
        int rightStart = sources.count();
        List<Field> right = from(join.right());
        sources.join(leftStart, rightStart, join.kept(), resolve(join.on(), Prefer.COLUMN));

        List<String> shared = join.natural() ? commonNames(left, right) : join.using();
        List<Field> fields = new ArrayList<>();
        shared.forEach(name -> fields.add(merged(name, valueOf(name, left), valueOf(name, right), join.kept())));
        left.stream().filter(field -> !shared.contains(field.name())).forEach(fields::add);
        right.stream().filter(field -> !shared.contains(field.name())).forEach(fields::add);
        requireFewColumns(fields);
        return fields;
    }

    private static List<String> commonNames(List<Field> left, List<Field> right) {
        List<String> names = right.stream().map(Field::name).toList();
        return left.stream().map(Field::name).filter(names::contains).toList();
    }

    private static Expr valueOf(String name, List<Field> side) {
        List<Expr> open = side.stream()
                .filter(field -> field.name().equals(Relation.ANY_NAME))
                .map(Field::value)
                .toList();
        return side.stream()
                .filter(field -> field.name().equals(name))
                .map(Field::value)
                .findFirst()
                .orElseGet(() -> Expr.opaque(open));
    }

    private Field merged(String name, Expr left, Expr right, Query.Kept kept) {
        Expr both = Expr.opaque(List.of(left, right));
        alwaysNeeded.add(both);
        Expr ifRightIsKept = kept.left() ? both : right;
        Field field = new Field(name, kept.right() ? ifRightIsKept : left);
        scope.merge(field);
        return field;
    }

    private static void requireFewColumns(List<Field> fields) {
        if (fields.size() > MAX_COLUMNS) {
            throw new NotUnderstood("the SQL selects more than " + MAX_COLUMNS + " columns");
        }
    }

    private List<Expr> resolve(List<Expr> exprs, Prefer prefer) {
        return Expr.opaque(exprs).withOperands(expr -> resolve(expr, prefer)).operands();
    }

    private Expr resolve(Expr expr, Prefer prefer) {
        if (expr instanceof Expr.Name name) {
            return scope.resolve(name.parts(), prefer);
        }
        if (expr instanceof Expr.Subquery subquery) {
            List<Expr> used = new ArrayList<>();
            Relation relation = resolver.resolve(subquery.query(), Optional.of(new Outer(scope, used)));
            return new Expr.Nested(relation, subquery.usesOutputs(), used);
        }
        Prefer inside = expr.isCall(Expr.Call.AGGREGATE) ? Prefer.COLUMN : prefer;
        return expr.withOperands(operand -> resolve(operand, inside));
    }
}
