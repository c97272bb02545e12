package dev.scanmeter.sql;

import dev.scanmeter.model.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What every query with one {@link Fingerprint#template} shares. Immutable. */
public final class Template {
    private final String pattern;
    private final QueryConverter.@Nullable Parsed parsed;
    private final String problem;

    private Template(String pattern, QueryConverter.@Nullable Parsed parsed, String problem) {
        this.pattern = pattern;
        this.parsed = parsed;
        this.problem = problem;
    }

    /** Never throws: SQL that cannot be read has a pattern and a {@link #problem}. */
    public static Template parse(String template, Dialect dialect, Views views) {
        List<String> tokens = Tokens.of(template);
        String pattern = Patterns.of(tokens);
        if (pattern.isEmpty()) {
            return new Template("", null, "the run has neither SQL nor a figure that the warehouse has a price for");
        }
        try {
            return new Template(
                    pattern,
                    guarded(() -> QueryConverter.parse(
                            ParserText.of(tokens), new Context(dialect, Expr.Slot::new, views::find))),
                    "");
        } catch (NotUnderstood refusal) {
            return new Template(pattern, null, String.valueOf(refusal.getMessage()));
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

    /** The stored tables that it reaches, as it names them, in lower case and sorted. */
    public List<String> tables() {
        return parsed == null ? List.of() : parsed.tables();
    }

    /**
     * What it reads. A table without a schema is scanned for the one column {@code *}.
     *
     * @param schemas by the names in {@link #tables}
     * @throws NotUnderstood if the SQL cannot be read, or does not fit the schemas
     */
    public List<Statement> statements(Map<String, Schema> schemas) {
        if (parsed == null) {
            throw new NotUnderstood(problem);
        }
        Query query = parsed.query();
        return List.of(new Statement(
                guarded(() -> Demands.of(new Resolver(schemas).resolve(query, Optional.empty()))), List.of()));
    }

    /** The parser can throw anything, and has no limit on its depth. Its messages quote the SQL, so none is kept. */
    static <T> T guarded(Supplier<T> analysis) {
        try {
            return analysis.get();
        } catch (NotUnderstood refusal) {
            throw refusal;
        } catch (RuntimeException failure) {
            throw new NotUnderstood("the SQL cannot be parsed");
        } catch (StackOverflowError overflow) {
            throw NotUnderstood.tooDeep();
        }
    }
}
