package dev.scanmeter.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The CTEs in scope during conversion, and the stored tables that the statement reaches. */
final class Ctes {
    /** Begins the name of a table where a statement changes it, which no stored table's name can. */
    static final String TARGET = "\0target ";

    private final Context context;
    private final Deque<Map<String, Cte>> scopes = new ArrayDeque<>();
    private SortedSet<String> tables = new TreeSet<>();

    private static final class Cte {
        private final Query query;
        private final Set<String> tables;
        private boolean used;

        Cte(Query query, Set<String> tables) {
            this.query = query;
            this.tables = tables;
        }
    }

    Ctes(Context context) {
        this.context = context;
    }

    void open() {
        scopes.push(new HashMap<>());
    }

    void close() {
        scopes.pop();
    }

    /** The body's tables count only once something uses the CTE. */
    void define(String name, boolean mayRecur, Supplier<Query> body) {
        SortedSet<String> outside = tables;
        tables = new TreeSet<>();
        Cte itself = new Cte(new Query.Generated(List.of()), Set.of());
        if (mayRecur) {
            scopes.element().put(name, itself);
        }
        Query query = body.get();
        scopes.element().put(name, new Cte(itself.used ? new Query.Whole(query) : query, tables));
        tables = outside;
    }

    /** The CTE of that name, else the stored table. */
    Query use(String name) {
        Optional<Cte> found = scopes.stream()
                .flatMap(scope -> Optional.ofNullable(scope.get(name)).stream())
                .findFirst();
        if (found.isEmpty()) {
            QueryConverter.Parsed stored = context.views()
                    .apply(name)
                    .orElseGet(() -> new QueryConverter.Parsed(new Query.Table(name), List.of(name)));
            tables.addAll(stored.tables());
            return stored.query();
        }
        found.get().used = true;
        tables.addAll(found.get().tables);
        return found.get().query;
    }

    /** The table that a statement changes. */
    Query target(String name) {
        Optional<QueryConverter.Parsed> defined = context.views().apply(name);
        if (defined.isPresent() && !(defined.get().query() instanceof Query.Table)) {
            throw new NotUnderstood("the SQL changes a view");
        }
        String table =
                TARGET + defined.map(temporary -> temporary.tables().get(0)).orElse(name);
        tables.add(table);
        return new Query.Table(table);
    }

    SortedSet<String> tables() {
        return tables;
    }
}
