package dev.scanmeter.sql;

import dev.scanmeter.model.QualifiedNames;
import dev.scanmeter.model.Value;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A warehouse's views, parsed once. Immutable. */
public final class Views {
    public static final Views NONE = of(Map.of(), Dialect.GENERIC);

    private final Dialect dialect;
    private final Map<String, String> sql = new TreeMap<>();
    private final Set<String> names = new HashSet<>();
    private final Map<String, QueryConverter.Parsed> parsed = new HashMap<>();
    private final Map<String, String> problems = new TreeMap<>();
    private final Set<String> begun = new HashSet<>();
    private int size;

    private Views(Map<String, String> sqlByName, Collection<String> tables, Dialect dialect) {
        this.dialect = dialect;
        sqlByName.forEach((name, text) -> sql.put(normal(name), text));
        tables.forEach(table -> names.add(normal(table)));
        names.addAll(sql.keySet());
        sql.keySet().forEach(this::define);
    }

    /** Never throws: a view that cannot be read is among the {@link #problems}, and so is any query that uses it. */
    public static Views of(Map<String, String> sqlByName, Dialect dialect) {
        return of(sqlByName, List.of(), dialect);
    }

    /** A name that matches one of the tables better than it does any view is that table. */
    public static Views of(Map<String, String> sqlByName, Collection<String> tables, Dialect dialect) {
        return new Views(sqlByName, tables, dialect);
    }

    /** Why each view that cannot be used cannot, by its name in lower case. */
    public Map<String, String> problems() {
        return Collections.unmodifiableMap(problems);
    }

    /** In tokens. */
    int size() {
        return size;
    }

    /** Throws {@link NotUnderstood} for a view that has a problem. */
    Optional<QueryConverter.Parsed> find(String name) {
        return sql.isEmpty() ? Optional.empty() : named(name).map(this::get);
    }

    private Optional<String> named(String name) {
        return QualifiedNames.match(name, names).filter(sql::containsKey);
    }

    private QueryConverter.Parsed get(String view) {
        QueryConverter.Parsed found = parsed.get(view);
        if (found == null) {
            throw new NotUnderstood(problems.getOrDefault(view, "view " + view + " is defined by itself"));
        }
        return found;
    }

    private void define(String view) {
        if (!begun.add(view)) {
            return;
        }
        Fingerprint text = Fingerprint.of(sql.getOrDefault(view, ""), dialect);
        List<Value> literals = text.literals();
        Context context =
                new Context(dialect, slot -> new Expr.Constant(literals.get(slot)), name -> within(view, name));
        try {
            List<String> tokens = Tokens.of(text.template());
            size += tokens.size();
            List<QueryConverter.Parsed> queries =
                    Stack.guarded(Stack.weight(tokens), () -> Script.queries(tokens, context));
            if (queries.size() != 1) {
                throw new NotUnderstood("the SQL is not one query");
            }
            parsed.put(view, queries.get(0));
        } catch (NotUnderstood refusal) {
            String reason = String.valueOf(refusal.getMessage());
            problems.put(view, reason.startsWith("view ") ? reason : "view " + view + " cannot be read: " + reason);
        }
    }

    /** A view {@code orders} that reads {@code raw.orders} does not read itself. */
    private Optional<QueryConverter.Parsed> within(String view, String name) {
        Optional<String> used = named(name).filter(found -> !found.equals(view) || found.equals(name));
        used.ifPresent(this::define);
        return used.map(this::get);
    }

    private static String normal(String name) {
        return name.replaceAll("[`\"]", "").strip().toLowerCase(Locale.ROOT);
    }
}
