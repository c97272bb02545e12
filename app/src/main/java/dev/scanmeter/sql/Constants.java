package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out expressions for one run: constant ones, or those of columns given their values. Sessions are in UTC. */
final class Constants {
    private static final Functions FUNCTIONS = new Functions();
    private static final Set<String> CHOICES = Set.of("case", "if", "iff");

    private final Bindings bindings;
    private final Dialect dialect;
    private final @Nullable Function<String, Value> row;

    Constants(Bindings bindings, Dialect dialect) {
        this(bindings, dialect, null);
    }

    private Constants(Bindings bindings, Dialect dialect, @Nullable Function<String, Value> row) {
        this.bindings = bindings;
        this.dialect = dialect;
        this.row = row;
    }

    /** Whether the function gives the same result throughout a run for the same operands. */
    static boolean knows(String function) {
        return FUNCTIONS.has(function) || CHOICES.contains(function) || ValueLists.knows(function);
    }

    /** For a row in which the one column that is named has this value. */
    Constants inRow(Value value) {
        return inRow(name -> value);
    }

    /** For a row that has these values by column. */
    Constants inRow(Function<String, Value> values) {
        return new Constants(bindings, dialect, values);
    }

    /** Empty if it is not constant, or if what an engine would make of it is in doubt. */
    Optional<Value> evaluate(Expr expr) {
        return attempt(expr, () -> certain(value(expr)));
    }

    /** The values of the items of an IN list, with arrays spread out. */
    Optional<List<Value>> evaluateList(List<Expr> items) {
        return attempt(new Expr.Call("array", items), () -> {
            List<Value> values = spread(items);
            values.replaceAll(Constants::certain);
            return values;
        });
    }

    private <T> Optional<T> attempt(Expr expr, Supplier<T> work) {
        if (row == null && !Conditions.isFixed(expr)) {
            return Optional.empty();
        }
        try {
            return Optional.of(work.get());
        } catch (DateTimeException
                | ArithmeticException
                | IllegalArgumentException
                | IndexOutOfBoundsException
                | NoSuchElementException noAnswer) {
            return Optional.empty();
        }
    }

    /** Escapes such as {@code \x41} are not decoded, so text with a backslash is in doubt. */
    static Value certain(Value value) {
        require(!(value instanceof Value.Text text && text.text().contains("\\")));
        return value instanceof Value.Zoned zoned ? new Value.Timestamp(zoned.instant()) : value;
    }

    private Value value(Expr expr) {
        require(bindings.spend(1));
        if (expr instanceof Expr.Slot slot) {
            return bindings.literal(slot.index());
        }
        if (expr instanceof Expr.Constant constant) {
            return constant.value();
        }
        if (expr instanceof Expr.Name name && row != null) {
            return row.apply(String.join(".", name.parts()));
        }
        if (!(expr instanceof Expr.Call call)) {
            throw new IllegalArgumentException();
        }
        Optional<ZoneId> days = new ClockDays(bindings).zoneOf(call);
        if (days.isPresent()) {
            bindings.today(days.get());
            return new Constants(bindings.unwatched(), dialect).call(call);
        }
        return call(call);
    }

    private Value call(Expr.Call call) {
        if (CHOICES.contains(call.function())) {
            return chosen(call.operands());
        }
        return FUNCTIONS.apply(call.function(), new Arguments(spread(call.operands()), dialect, bindings));
    }

    /** Conditions and results in turn, then the result if none holds. Only what is needed is worked out. */
    private Value chosen(List<Expr> operands) {
        for (int at = 0; at + 1 < operands.size(); at += 2) {
            if (Logic.isTrue(value(operands.get(at)))) {
                return value(operands.get(at + 1));
            }
        }
        return operands.size() % 2 == 0 ? Value.NULL : value(operands.get(operands.size() - 1));
    }

    private List<Value> spread(List<Expr> operands) {
        List<Value> values = new ArrayList<>(operands.size());
        for (Expr operand : operands) {
            if (operand.isCall("unnest") && operand.operands().get(0) instanceof Expr.Call array) {
                values.addAll(
                        ValueLists.of(array.function(), new Arguments(spread(array.operands()), dialect, bindings)));
            } else {
                values.add(value(operand));
            }
        }
        return values;
    }

    static void require(boolean certain) {
        if (!certain) {
            throw new IllegalArgumentException();
        }
    }
}
