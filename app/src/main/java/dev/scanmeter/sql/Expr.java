package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** An expression. Resolving replaces each {@link Name} and {@link Subquery} with one of the last three kinds. */
sealed interface Expr {
    /** Something that is not constant and reads nothing here. */
    static Expr unknown() {
        return Call.UNKNOWN;
    }

    /** A function of the operands, of which nothing more is known. */
    static Expr opaque(List<Expr> operands) {
        return new Call("?", operands);
    }

    static Expr call(String function, Expr... operands) {
        return new Call(function, List.of(operands));
    }

    static Expr text(String text) {
        return new Constant(new Value.Text(text));
    }

    default List<Expr> operands() {
        return List.of();
    }

    /** The same node over changed operands. */
    default Expr withOperands(UnaryOperator<Expr> change) {
        return this;
    }

    /** This and everything under it. */
    default void forEach(Consumer<Expr> visitor) {
        passes(this, part -> {
            visitor.accept(part);
            return false;
        });
    }

    /** Adds a number for each column in the expression to the set, which it returns. */
    static BitSet columns(Expr expr, ToIntFunction<Column> number, BitSet numbers) {
        if (expr instanceof Column column) {
            numbers.set(number.applyAsInt(column));
        }
        List<Expr> operands = operandsOf(expr);
        for (int at = 0; at < operands.size(); at++) {
            columns(operands.get(at), number, numbers);
        }
        return numbers;
    }

    /** Whether this or anything under it passes. */
    default boolean contains(Predicate<Expr> test) {
        return passes(this, test);
    }

    private static boolean passes(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        List<Expr> operands = operandsOf(expr);
        for (int at = 0; at < operands.size(); at++) {
            if (passes(operands.get(at), test)) {
                return true;
            }
        }
        return false;
    }

    /** The same as {@link #operands}, without a call that must choose among ten kinds. */
    static List<Expr> operandsOf(Expr expr) {
        if (expr instanceof Call call) {
            return call.operands();
        }
        return expr instanceof Window || expr instanceof Nested ? expr.operands() : List.of();
    }

    default boolean isCall(String function) {
        return this instanceof Call call && call.function().equals(function);
    }

    /** The place of a literal. */
    record Slot(int index) implements Expr {}

    /** A value that is part of the template, such as NULL, a unit of time or a position in the select list. */
    record Constant(Value value) implements Expr {}

    /** A function or an operator, in lower case. */
    record Call(String function, List<Expr> operands) implements Expr {
        static final String AGGREGATE = "aggregate function";
        /** A name, then the value that it has unless a column hides the variable. */
        static final String VARIABLE = "script variable";

        private static final Call UNKNOWN = new Call("?", List.of());

        public Call {
            operands = List.copyOf(operands);
        }

        @Override
        public Expr withOperands(UnaryOperator<Expr> change) {
            return new Call(function, Lists.mapped(operands, change));
        }
    }

    /** A window function, whose first operands are the keys of its PARTITION BY. */
    record Window(int keys, List<Expr> operands) implements Expr {
        public Window {
            operands = List.copyOf(operands);
        }

        @Override
        public Expr withOperands(UnaryOperator<Expr> change) {
            return new Window(keys, Lists.mapped(operands, change));
        }
    }

    /** A name as it is written, split at its dots. */
    record Name(List<String> parts) implements Expr {
        public Name {
            parts = List.copyOf(parts);
        }
    }

    /** A query inside an expression. EXISTS uses none of its outputs. */
    record Subquery(Query query, boolean usesOutputs) implements Expr {}

    /** An output of one of the sources in FROM. */
    record Column(int source, int position) implements Expr {}

    /** An item of the select list, named by its alias or its position. */
    record Output(int position) implements Expr {}

    /** A resolved subquery, whose operands are what it uses of the query around it. */
    record Nested(Relation relation, boolean usesOutputs, List<Expr> operands) implements Expr {
        public Nested {
            operands = List.copyOf(operands);
        }
    }
}
