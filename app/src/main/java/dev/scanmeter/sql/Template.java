package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.QueryConverter.Parsed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** What every query with one {@link Fingerprint#template} shares. Immutable. */
public final class Template {
    private final String pattern;
    private final List<Parsed> queries;
    private final List<String> tables;
    private final String problem;
    /** Its {@link Stack#weight}, with the tokens of any view that it might use. */
    private final int size;

    private Template(String pattern, List<Parsed> queries, String problem, int size) {
        this.pattern = pattern;
        this.queries = queries;
        SortedSet<String> names = new TreeSet<>();
        for (Parsed query : queries) {
            for (String table : query.tables()) {
                if (!stored(table).startsWith(Script.TEMPORARY)) {
                    names.add(stored(table));
                }
            }
        }
        this.tables = List.copyOf(names);
        this.problem = problem;
        this.size = size;
    }

    /** Never throws: SQL that cannot be read has a pattern and a {@link #problem}. */
    public static Template parse(String template, Dialect dialect, Views views) {
        List<String> tokens = Tokens.of(template);
        String pattern = Patterns.of(tokens);
        if (pattern.isEmpty()) {
            return new Template(
                    "", List.of(), "the run has neither SQL nor a figure that the warehouse has a price for", 0);
        }
        Context context = new Context(dialect, Expr.Slot::new, views::find);
        try {
            int weight = Stack.weight(tokens);
            List<Parsed> queries = Stack.guarded(weight, () -> Script.queries(tokens, context));
            return new Template(pattern, queries, "", weight + views.size());
        } catch (NotUnderstood refusal) {
            return new Template(pattern, List.of(), String.valueOf(refusal.getMessage()), 0);
        }
    }

    /** A short, stable name for the query, without its comments, literals or the lengths of its lists. */
    public String pattern() {
        return pattern;
    }

    /** Why the SQL is not understood; empty if it is. */
    public String problem() {
        return problem;
    }

    /** The stored tables that it reads or changes, as it names them, in lower case and sorted. */
    public List<String> tables() {
        return tables;
    }

    /**
     * Its statements that run a query, in order. A table without a schema is scanned for the one column {@code *}.
     *
     * @param schemas by the names in {@link #tables}
     * @throws NotUnderstood if the SQL cannot be read, or does not fit the schemas
     */
    public List<Statement> statements(Map<String, Schema> schemas) {
        if (!problem.isEmpty()) {
            throw new NotUnderstood(problem);
        }
        Map<String, Schema> withTargets = new HashMap<>(schemas);
        schemas.forEach((name, schema) -> withTargets.put(Ctes.TARGET + name, schema));
        return Stack.guarded(size, () -> Lists.mapped(queries, query -> statement(query, withTargets)));
    }

    private static Statement statement(Parsed query, Map<String, Schema> schemas) {
        List<Scan> scans = new ArrayList<>();
        List<Scan> rewritten = new ArrayList<>();
        for (Scan scan : Demands.of(new Resolver(schemas).resolve(query.query(), Optional.empty()))) {
            String table = stored(scan.table());
            if (table.startsWith(Script.TEMPORARY)) {
                throw new NotUnderstood("the script reads its temporary table "
                        + table.substring(Script.TEMPORARY.length()) + ", whose size is not known");
            }
            Scan named = new Scan(table, scan.columns(), scan.filters(), scan.times(), scan.stopped());
            scans.add(named);
            if (scan.table().startsWith(Ctes.TARGET)) {
                rewritten.add(named);
            }
        }
        return new Statement(List.copyOf(scans), List.copyOf(rewritten));
    }

    private static String stored(String table) {
        return table.startsWith(Ctes.TARGET) ? table.substring(Ctes.TARGET.length()) : table;
    }
}
