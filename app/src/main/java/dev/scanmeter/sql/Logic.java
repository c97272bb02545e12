package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Value;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** SQL's comparisons and three-valued logic, on values. */
final class Logic {
    private static final Value TRUE = new Value.Bool(true);
    private static final Value FALSE = new Value.Bool(false);

    private Logic() {}

    static void define(Functions all) {
        all.seeingNulls("and", given -> decided(given.values().stream(), FALSE));
        all.seeingNulls("or", given -> decided(given.values().stream(), TRUE));
        all.strict("not", given -> not(given.value(0)));
        withOpposite(all, "=", "<>", given -> equal(given.value(0), given.value(1)));
        withOpposite(all, "<", ">=", given -> ordered(given.value(0), given.value(1), order -> order < 0));
        withOpposite(all, ">", "<=", given -> ordered(given.value(0), given.value(1), order -> order > 0));
        withOpposite(all, "between", "not between", Logic::between);
        withOpposite(all, "in", "not in", Logic::in);
        withOpposite(all, "is", "is not", Logic::same);
        withOpposite(all, "is not distinct from", "is distinct from", Logic::same);
        withOpposite(all, "like", "not like", Texts::like);
        for (String name : List.of("coalesce", "ifnull", "nvl")) {
            all.seeingNulls(name, Logic::firstNotNull);
        }
        all.seeingNulls("nullif", given -> isTrue(equal(given.value(0), given.value(1))) ? Value.NULL : given.value(0));
        // Engines differ on whether these pass over a null, with which comparing throws.
        all.seeingNulls("greatest", given -> Collections.max(given.values(), Logic::compare));
        all.seeingNulls("least", given -> Collections.min(given.values(), Logic::compare));
    }

    private static void withOpposite(Functions all, String name, String opposite, Function<Arguments, Value> test) {
        all.seeingNulls(name, test);
        all.seeingNulls(opposite, given -> not(test.apply(given)));
    }

    static boolean isTrue(Value value) {
        require(value instanceof Value.Bool || value.equals(Value.NULL));
        return value.equals(TRUE);
    }

    private static Value not(Value value) {
        return value.equals(Value.NULL) ? value : new Value.Bool(!isTrue(value));
    }

    private static Value decided(Stream<Value> terms, Value deciding) {
        List<Value> opposites = terms.map(Logic::not).toList();
        if (opposites.contains(not(deciding))) {
            return deciding;
        }
        return opposites.contains(Value.NULL) ? Value.NULL : not(deciding);
    }

    private static Value firstNotNull(Arguments given) {
        return given.values().stream()
                .filter(value -> !value.equals(Value.NULL))
                .findFirst()
                .orElse(Value.NULL);
    }

    private static Value between(Arguments given) {
        return decided(
                Stream.of(
                        ordered(given.value(0), given.value(1), order -> order >= 0),
                        ordered(given.value(0), given.value(2), order -> order <= 0)),
                FALSE);
    }

    private static Value in(Arguments given) {
        return decided(given.values().stream().skip(1).map(item -> equal(given.value(0), item)), TRUE);
    }

    private static Value same(Arguments given) {
        Value equal = equal(given.value(0), given.value(1));
        return equal.equals(Value.NULL) ? new Value.Bool(given.value(0).equals(given.value(1))) : equal;
    }

    private static Value equal(Value left, Value right) {
        if (left instanceof Value.Numeric && right instanceof Value.Text) {
            return new Value.Bool(left.equals(new Value.Numeric(Arithmetic.number(right))));
        }
        return ordered(left, right, order -> order == 0);
    }

    private static Value ordered(Value left, Value right, IntPredicate passes) {
        return left.equals(Value.NULL) || right.equals(Value.NULL)
                ? Value.NULL
                : new Value.Bool(passes.test(compare(left, right)));
    }

    private static int compare(Value left, Value right) {
        if (left instanceof Value.Text && !(right instanceof Value.Text)) {
            return -compare(right, left);
        }
        Value other = right instanceof Value.Text && !(left instanceof Value.Text) ? coerced(right, left) : right;
        require(!left.equals(Value.NULL) && Value.areComparable(left, other));
        return Value.compare(Constants.certain(left), Constants.certain(other));
    }

    /** A value that looks like a number may be text, which orders alike only at the same length. */
    private static Value coerced(Value text, Value like) {
        require(!(like instanceof Value.Numeric)
                || text.text().length() == like.text().length());
        Optional<Value> parsed = (like instanceof Value.Time ? Value.Kind.TIMESTAMP : like.kind()).parse(text.text());
        return parsed.orElseThrow();
    }
}
