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

/** Resolves the names of one SELECT. */
final class SelectResolver {
    private static final int MAX_COLUMNS = 20_000;
    /** In a select list, these change the number of rows. */
    private static final Set<String> GENERATORS = Words.setOf("unnest explode explode_outer posexplode inline");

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
        List<Field> everything =
                select.from().isPresent() ? from.add(select.from().get()) : List.of();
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
                (clauses.distinct() && clauses.limited()) || !clauses.grouping().isNone();
        return select(
                select,
                select.items().stream()
                        .filter(item -> starsMatter || item instanceof Query.Named)
                        .toList());
    }

    private void addAliased(String alias, Expr written) {
        Expr value = resolve(written, Prefer.COLUMN);
        int position = items.size();
        scope.addAlias(
                alias,
                () -> Conditions.isCopyable(value) || sources.hasMembers(value) ? value : new Expr.Output(position));
        items.add(new Field(alias, value));
    }

    private Relation relation(Rows rows) {
        List<String> names = new ArrayList<>(items.size());
        List<Expr> values = new ArrayList<>(items.size());
        for (Field item : items) {
            names.add(item.name());
            values.add(item.value());
        }
        List<Member> members = new ArrayList<>();
        for (int position = 0; position < values.size() && values.size() <= MAX_COLUMNS; position++) {
            if (sources.hasMembers(values.get(position))) {
                int parent = position;
                sources.members(values.get(parent)).forEach((name, value) -> {
                    members.add(new Member(parent, name));
                    values.add(value);
                });
            }
        }
        requireFewColumns(values.size());
        return new SelectRelation(names, members, values, sources, rows);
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
        for (int position = 0; position < items.size(); position++) {
            if (decidesRows(items.get(position).value(), clauses)) {
                needed.add(new Expr.Output(position));
            }
        }
        return new Rows(
                early, subtotals ? List.of() : late, needed, order, keepsOrder(clauses), clauses.limited(), subtotals);
    }

    private boolean keepsOrder(Query.Clauses clauses) {
        return sources.count() == 1
                && clauses.orderBy().isEmpty()
                && !clauses.distinct()
                && clauses.grouping().isNone()
                && !Lists.any(
                        items,
                        item -> isAggregate(item.value()) && !item.value().contains(Expr.Window.class::isInstance));
    }

    private static boolean isAggregate(Expr item) {
        return item.contains(part -> part instanceof Expr.Call call && call.isCall(Expr.Call.AGGREGATE));
    }

    private static boolean decidesRows(Expr item, Query.Clauses clauses) {
        return clauses.distinct()
                || (clauses.grouping().byAllItems() && !isAggregate(item))
                || item.contains(part -> part instanceof Expr.Call call && GENERATORS.contains(call.function()));
    }

    private List<Expr> keys(List<Expr> written) {
        boolean open =
                !written.isEmpty() && Lists.any(items, item -> item.name().equals(Relation.ANY_NAME));
        List<Expr> keys = new ArrayList<>();
        for (Expr key : written) {
            if (key instanceof Expr.Constant constant && constant.value() instanceof Value.Numeric number) {
                int position = number.value().intValue() - 1;
                addOutputs(keys, open ? 0 : position, open ? items.size() : position + 1);
            } else if (Query.Grouping.ALL.equals(key)) {
                addOutputs(keys, 0, items.size());
            } else {
                keys.add(resolve(key, Prefer.ALIAS));
            }
        }
        return keys;
    }

    private void addOutputs(List<Expr> keys, int from, int to) {
        for (int position = Math.max(0, from); position < Math.min(to, items.size()); position++) {
            keys.add(new Expr.Output(position));
        }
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
        Set<String> known = star.replace().isEmpty() ? Set.of() : Set.copyOf(Lists.mapped(fields, Field::name));
        star.replace().forEach((name, replacement) -> {
            if (!known.contains(name)) {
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
        return Lists.mapped(exprs, expr -> resolve(expr, prefer));
    }

    private Expr resolve(Expr expr, Prefer prefer) {
        if (expr instanceof Expr.Call call) {
            return call(call, prefer);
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
        return expr instanceof Expr.Window window ? window.withOperands(operand -> resolve(operand, prefer)) : expr;
    }

    private Expr call(Expr.Call call, Prefer prefer) {
        if (Conditions.isJoinKey(call)) {
            return call;
        }
        List<Expr> operands = call.operands();
        if (call.isCall(Expr.Call.VARIABLE) && operands.get(0) instanceof Expr.Name name) {
            return scope.find(name.parts(), prefer).map(scope::use).orElse(operands.get(1));
        }
        if (call.isCall(".") && operands.get(1) instanceof Expr.Constant field) {
            return sources.member(
                    resolve(operands.get(0), prefer), List.of(field.value().text()));
        }
        Prefer inside = call.isCall(Expr.Call.AGGREGATE) ? Prefer.COLUMN : prefer;
        // This is the deepest walk, so it spares the stack the frames of a lambda.
        Expr[] resolved = new Expr[operands.size()];
        for (int at = 0; at < resolved.length; at++) {
            resolved[at] = resolve(operands.get(at), inside);
        }
        return new Expr.Call(call.function(), List.of(resolved));
    }
}
