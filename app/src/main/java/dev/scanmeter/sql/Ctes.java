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
        for (Map<String, Cte> scope : scopes) {
            Cte found = scope.get(name);
            if (found != null) {
                found.used = true;
                tables.addAll(found.tables);
                return found.query;
            }
        }
        Optional<QueryConverter.Parsed> view = context.views().apply(name);
        if (view.isEmpty()) {
            tables.add(name);
            return new Query.Table(name);
        }
        tables.addAll(view.get().tables());
        return view.get().query();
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
