package dev.scanmeter.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** A script's variables, as they stand at one statement. */
final class Variables {
    /** In nodes. Values made of earlier ones could otherwise double at each SET. */
    private static final int LARGEST_VALUE = 500;

    private static final Set<String> READ_FROM_TEXT = Set.of("date", "datetime", "timestamp");

    private final Map<String, Expr> values = new HashMap<>();
    private final Map<String, String> types = new HashMap<>();

    Optional<Expr> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    /** A second declaration may hide the first for one block only, so from then on the name has no known value. */
    void declare(String name, String type, Expr value) {
        boolean again = types.put(name, type) != null;
        set(name, again ? Expr.unknown() : value);
    }

    void set(String name, Expr value) {
        Expr plain = inlined(value);
        AtomicInteger size = new AtomicInteger();
        boolean varies = plain.contains(part ->
                part instanceof Expr.Name || part instanceof Expr.Subquery || size.incrementAndGet() > LARGEST_VALUE);
        String type = types.getOrDefault(name, "");
        if (varies) {
            values.put(name, Expr.unknown());
        } else {
            values.put(
                    name,
                    READ_FROM_TEXT.contains(type) ? new Expr.Call("cast", List.of(plain, Expr.text(type))) : plain);
        }
    }

    /** Outside a query, no column can hide a variable. */
    private static Expr inlined(Expr expr) {
        return expr.isCall(Expr.Call.VARIABLE) ? expr.operands().get(1) : expr.withOperands(Variables::inlined);
    }
}
