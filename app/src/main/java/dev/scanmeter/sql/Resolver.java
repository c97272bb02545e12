package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Combination.Passes;
import dev.scanmeter.sql.Scope.Outer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns queries into relations, given the tables' columns. A CTE is resolved once, however often it is used. */
final class Resolver {
    private final Map<String, Schema> schemas;
    private final IdentityHashMap<Query, Relation> resolved = new IdentityHashMap<>();
    private final Depth depth = new Depth();

    Resolver(Map<String, Schema> schemas) {
        this.schemas = schemas;
    }

    Relation resolve(Query query, Optional<Outer> outer) {
        Relation relation = resolved.get(query);
        if (relation == null) {
            depth.enter();
            relation = build(query, outer);
            depth.leave();
            resolved.put(query, relation);
        }
        return relation;
    }

    private Relation build(Query query, Optional<Outer> outer) {
        if (query instanceof Query.Select select) {
            return new SelectResolver(this, outer).select(select);
        }
        if (query instanceof Query.Table table) {
            return new TableRelation(table.name(), schemas.get(table.name()));
        }
        if (query instanceof Query.Generated generated) {
            return new SelectResolver(this, outer).generated(generated);
        }
        if (query instanceof Query.SetOperation operation) {
            List<Relation> branches = new ArrayList<>();
            for (Query branch : operation.branches()) {
                branches.add(resolve(branch, outer));
            }
            Passes passes = operation.comparesRows() ? Passes.FILTERS : Passes.OUTPUTS_AND_FILTERS;
            return new Combination(branches.get(0).names(), branches, passes);
        }
        if (query instanceof Query.Renamed renamed) {
            return renamed(resolve(renamed.query(), outer), renamed.names());
        }
        Relation whole = resolve(((Query.Whole) query).query(), outer);
        return new Combination(whole.names(), List.of(whole), Passes.NOTHING);
    }

    private static Relation renamed(Relation relation, List<String> first) {
        List<String> names = new ArrayList<>(first);
        if (relation.isOpen()) {
            names.add(Relation.ANY_NAME);
        } else if (first.size() < relation.starWidth()) {
            names.addAll(relation.names().subList(first.size(), relation.starWidth()));
        }
        return new Combination(names, List.of(relation), Passes.OUTPUTS_AND_FILTERS);
    }
}
