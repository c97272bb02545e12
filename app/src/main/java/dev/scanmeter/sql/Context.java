package dev.scanmeter.sql;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * What the text of a query does not say itself.
 *
 * @param literals what stands for the literal in each slot
 * @param views the query that a name stands for, unless it is a stored table
 * @param variables the value of a script's variable
 */
record Context(
        Dialect dialect,
        IntFunction<Expr> literals,
        Function<String, Optional<QueryConverter.Parsed>> views,
        Function<String, Optional<Expr>> variables) {
    Context(Dialect dialect, IntFunction<Expr> literals, Function<String, Optional<QueryConverter.Parsed>> views) {
        this(dialect, literals, views, name -> Optional.empty());
    }
}
