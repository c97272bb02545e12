package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Relation.Member;
import dev.scanmeter.sql.Scope.Outer;
import dev.scanmeter.sql.Scope.Prefer;
import dev.scanmeter.sql.SelectRelation.Rows;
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
    private final FromResolver from;
    private final List<Field> items = new ArrayList<>();

    SelectResolver(Resolver resolver, Optional<Outer> outer) {
        this.resolver = resolver;
        this.scope = new Scope(sources, outer);
        this.from = new FromResolver(resolver, sources, scope, expr -> resolve(expr, Prefer.COLUMN));
    }

    static void requireFewColumns(int count) {
        if (count > MAX_COLUMNS) {
            throw new NotUnderstood("the SQL selects more than " + MAX_COLUMNS + " columns");
        }
    }

    Relation generated(Query.Generated generated) {
        List<Expr> inputs = resolve(generated.inputs(), Prefer.COLUMN);
        items.add(new Field(Relation.ANY_NAME, Expr.unknown()));
        return relation(new Rows(List.of(), List.of(), inputs, List.of(), false, true, false));
    }

    Relation select(Query.Select select) {
        return select(select, select.items());
    }

    private Relation select(Query.Select select, List<Query.Item> wanted) {
        List<Field> everything = select.from().map(from::add).orElse(List.of());
        for (Query.Item item : wanted) {
            if (item instanceof Query.Named named) {
                addAliased(named.name(), named.value());
            } else {
                star((Query.Star) item, everything);
            }
            requireFewColumns(items.size());
        }
        return relation(rows(select.clauses()));
    }

    /** Under EXISTS a star stands for nothing, unless a position or DISTINCT could make the rows depend on it. */
    private Relation existence(Query.Select select) {
        Query.Clauses clauses = select.clauses();
        boolean starsMatter =
                (clauses.distinct() && clauses.limited()) || !clauses.grouping().equals(Query.Grouping.NONE);
        return select(
                select,
                select.items().stream()
                        .filter(item -> starsMatter || item instanceof Query.Named)
                        .toList());
    }

    private void addAliased(String alias, Expr written) {
        Expr value = resolve(written, Prefer.COLUMN);
        boolean direct = Conditions.isCopyable(value) || !sources.members(value).isEmpty();
        scope.addAlias(alias, direct ? value : new Expr.Output(items.size()));
        items.add(new Field(alias, value));
    }

    private Relation relation(Rows rows) {
        List<Expr> values = new ArrayList<>(items.stream().map(Field::value).toList());
        List<Member> members = new ArrayList<>();
        for (int position = 0; position < values.size() && values.size() <= MAX_COLUMNS; position++) {
            int parent = position;
            sources.members(values.get(parent)).forEach((name, value) -> {
                members.add(new Member(parent, name));
                values.add(value);
            });
        }
        requireFewColumns(values.size());
        return new SelectRelation(items.stream().map(Field::name).toList(), members, values, sources, rows);
    }

    /** A column that HAVING compares outside any aggregate is a key of the groups, so testing it early is the same. */
    private Rows rows(Query.Clauses clauses) {
        boolean subtotals = clauses.grouping().subtotals();
        List<Expr> early = Conditions.terms(resolve(clauses.where(), Prefer.COLUMN));
        List<Expr> having = Conditions.terms(resolve(clauses.having(), Prefer.ALIAS));
        List<Expr> late = Conditions.terms(resolve(clauses.others(), Prefer.ALIAS));
        if (!subtotals) {
            early.addAll(having);
        }
        List<Expr> needed = keys(clauses.grouping().keys());
        List<Expr> order = keys(clauses.orderBy());
        needed.addAll(having);
        needed.addAll(late);
        needed.addAll(from.needed());
        IntStream.range(0, items.size())
                .filter(position -> decidesRows(items.get(position).value(), clauses))
                .forEach(position -> needed.add(new Expr.Output(position)));
        return new Rows(
                early, subtotals ? List.of() : late, needed, order, keepsOrder(clauses), clauses.limited(), subtotals);
    }

    private boolean keepsOrder(Query.Clauses clauses) {
        return sources.count() == 1
                && clauses.orderBy().isEmpty()
                && !clauses.distinct()
                && clauses.grouping().equals(Query.Grouping.NONE)
                && items.stream()
                        .map(Field::value)
                        .noneMatch(item -> isAggregate(item) && !item.contains(Expr.Window.class::isInstance));
    }

    private static boolean isAggregate(Expr item) {
        return item.contains(part -> part.isCall(Expr.Call.AGGREGATE));
    }

    private static boolean decidesRows(Expr item, Query.Clauses clauses) {
        return clauses.distinct()
                || (clauses.grouping().byAllItems() && !isAggregate(item))
                || item.contains(part -> part instanceof Expr.Call call && GENERATORS.contains(call.function()));
    }

    private List<Expr> keys(List<Expr> written) {
        boolean open = items.stream().anyMatch(item -> item.name().equals(Relation.ANY_NAME));
        List<Expr> keys = new ArrayList<>();
        for (Expr key : written) {
            if (key instanceof Expr.Constant constant && constant.value() instanceof Value.Numeric number) {
                int position = number.value().intValue() - 1;
                IntStream.range(0, items.size())
                        .filter(each -> open || each == position)
                        .forEach(each -> keys.add(new Expr.Output(each)));
            } else if (key.equals(new Expr.Name(List.of("all")))) {
                IntStream.range(0, items.size()).forEach(each -> keys.add(new Expr.Output(each)));
            } else {
                keys.add(resolve(key, Prefer.ALIAS));
            }
        }
        return keys;
    }

    private void star(Query.Star star, List<Field> everything) {
        List<Field> fields = star.qualifier().map(this::fieldsOf).orElse(everything);
        for (Field field : fields) {
            Expr replacement = star.replace().get(field.name());
            if (star.except().contains(field.name())) {
                continue;
            }
            if (replacement == null) {
                items.add(new Field(field.name(), resolve(field.value(), Prefer.COLUMN)));
            } else {
                addAliased(field.name(), replacement);
            }
        }
        // A replaced column whose name is not known could be used under any name.
        star.replace().forEach((name, replacement) -> {
            if (fields.stream().noneMatch(field -> field.name().equals(name))) {
                items.add(new Field(Relation.ANY_NAME, resolve(replacement, Prefer.COLUMN)));
            }
        });
    }

    /** A source's columns, or the fields of a struct. */
    private List<Field> fieldsOf(Expr qualifier) {
        Optional<Integer> source = qualifier instanceof Expr.Name name ? scope.source(name.parts()) : Optional.empty();
        if (source.isPresent()) {
            return from.fields(source.get());
        }
        Expr struct = resolve(qualifier, Prefer.COLUMN);
        List<Field> fields = sources.members(struct).entrySet().stream()
                .filter(member -> !member.getKey().equals(Relation.ANY_LEAF))
                .map(member -> new Field(member.getKey(), member.getValue()))
                .toList();
        return fields.isEmpty() ? List.of(new Field(Relation.ANY_NAME, struct)) : fields;
    }

    private List<Expr> resolve(List<Expr> exprs, Prefer prefer) {
        return Expr.opaque(exprs).withOperands(expr -> resolve(expr, prefer)).operands();
    }

    private Expr resolve(Expr expr, Prefer prefer) {
        if (expr.isCall(Expr.Call.VARIABLE) && expr.operands().get(0) instanceof Expr.Name name) {
            return scope.find(name.parts(), prefer)
                    .map(scope::use)
                    .orElse(expr.operands().get(1));
        }
        if (expr instanceof Expr.Name name) {
            return scope.resolve(name.parts(), prefer);
        }
        if (expr instanceof Expr.Subquery subquery) {
            List<Expr> used = new ArrayList<>();
            Optional<Outer> outer = Optional.of(new Outer(scope, used));
            Relation relation = !subquery.usesOutputs() && subquery.query() instanceof Query.Select select
                    ? new SelectResolver(resolver, outer).existence(select)
                    : resolver.resolve(subquery.query(), outer);
            return new Expr.Nested(relation, subquery.usesOutputs(), used);
        }
        if (expr.isCall(".") && expr.operands().get(1) instanceof Expr.Constant field) {
            return sources.member(
                    resolve(expr.operands().get(0), prefer),
                    List.of(field.value().text()));
        }
        Prefer inside = expr.isCall(Expr.Call.AGGREGATE) ? Prefer.COLUMN : prefer;
        return expr.withOperands(operand -> resolve(operand, inside));
    }
}
