package dev.scanmeter.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a row must satisfy, as far as metadata could tell. There is no negation, because "maybe" cannot be negated:
 * NOT has been pushed into the tests.
 */
public sealed interface Predicate {
    /** The predicate that every row meets, or that none does. */
    static Predicate of(boolean holds) {
        return holds ? new And(List.of()) : new Or(List.of());
    }

    /** Whether some block could fail it. */
    default boolean canSkip() {
        boolean needsAll = this instanceof Or;
        for (Predicate term : terms()) {
            if (term.canSkip() != needsAll) {
                return !needsAll;
            }
        }
        return needsAll || this instanceof Test || this instanceof Joint;
    }

    /** What an AND or an OR is made of. */
    default List<Predicate> terms() {
        return List.of();
    }

    /** Why those of its parts that cannot skip cannot, each reason once. */
    default List<Opaque> reasons() {
        if (this instanceof Opaque opaque) {
            return List.of(opaque);
        }
        List<Opaque> reasons = new ArrayList<>(0);
        for (Predicate term : terms()) {
            for (Opaque reason : term.reasons()) {
                if (!reasons.contains(reason)) {
                    reasons.add(reason);
                }
            }
        }
        return reasons;
    }

    /** The same tree with each test replaced. */
    default Predicate mapTests(Function<Test, Predicate> change) {
        if (this instanceof And and) {
            return new And(
                    and.terms().stream().map(term -> term.mapTests(change)).toList());
        }
        if (this instanceof Or or) {
            return new Or(or.terms().stream().map(term -> term.mapTests(change)).toList());
        }
        return this instanceof Test test ? change.apply(test) : this;
    }

    /** All of the terms. */
    record And(List<Predicate> terms) implements Predicate {
        public And {
            terms = List.copyOf(terms);
        }
    }

    /** Any of the terms. */
    record Or(List<Predicate> terms) implements Predicate {
        public Or {
            terms = List.copyOf(terms);
        }
    }

    /**
     * A column, or a transform of it, against constants. Only {@code IS_NULL} holds for a null.
     *
     * @param values never null: any number for the two lists, none for {@code IS_NULL}, else one
     * @param usesBounds whether the column's bounds and null counts may answer it, besides the partition values
     */
    record Test(String column, Transform transform, Operator operator, List<Value> values, boolean usesBounds)
            implements Predicate {
        public Test {
            values = List.copyOf(values);
        }

        public Test(String column, Transform transform, Operator operator, List<Value> values) {
            this(column, transform, operator, values, true);
        }

        /** Whether it is {@code IS NULL} or {@code IS NOT NULL}. */
        public boolean isNullTest() {
            return operator == Operator.IS_NULL || (operator == Operator.NOT_IN && values.isEmpty());
        }

        public Test onPartitionsAlone() {
            return new Test(column, transform, operator, values, false);
        }
    }

    /**
     * A condition on several plain partition columns, to be tried on each partition.
     *
     * @param holds takes a value for each column, in their order; empty where it has no sure answer
     */
    record Joint(List<String> columns, Function<List<Value>, Optional<Boolean>> holds) implements Predicate {}

    /** A condition that any block might meet, and why. */
    enum Opaque implements Predicate {
        /** The column is neither the partition column nor one whose bounds the engine uses. */
        NOT_A_KEY,
        /** The table is arranged by the column, but its metadata does not say which block holds which values. */
        BOUNDS_UNKNOWN,
        /** The column is inside a function or arithmetic that the engine does not see through. */
        HIDDEN_BY_FUNCTION,
        /** The other side is a column, a subquery, a parameter, or a function that cannot be worked out. */
        NOT_CONSTANT,
        /** The constant is not of the column's type. */
        OTHER_TYPE,
        /** The metadata cannot answer this kind of test, such as {@code LIKE '%x'}. */
        NOT_A_RANGE,
        /** An OR joins it to a test of another column, which this engine does not skip by. */
        OR_ACROSS_COLUMNS,
        /** The vendor does not say whether the engine sees through the function, such as {@code DATE(ts, zone)}. */
        NOT_STATED
    }

    /** {@code IS NOT NULL} is {@code NOT_IN} with no values. */
    enum Operator {
        IN,
        NOT_IN,
        LESS,
        AT_MOST,
        GREATER,
        AT_LEAST,
        STARTS_WITH,
        NOT_STARTS_WITH,
        IS_NULL
    }
}
