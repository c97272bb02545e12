package dev.scanmeter.table;

import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A growing list of values that keeps each distinct one once. A position that was never set is null. */
final class Cells {
    private final List<Value> distinct = new ArrayList<>(List.of(Value.NULL));
    private final Object2IntOpenHashMap<Value> numbers = new Object2IntOpenHashMap<>(Map.of(Value.NULL, 0));
    private final IntArrayList cells = new IntArrayList();

    void set(int position, Value value) {
        while (cells.size() <= position) {
            cells.add(0);
        }
        cells.set(position, numbers.computeIfAbsent(value, (Value unseen) -> {
            distinct.add(unseen);
            return distinct.size() - 1;
        }));
    }

    /** The position of the cell's value in {@link #distinct}. */
    int number(int position) {
        return position < cells.size() ? cells.getInt(position) : 0;
    }

    List<Value> distinct() {
        return distinct;
    }

    /** The distinct values without null and the marks of special partitions. Throws unless they are of one kind. */
    List<Value> known(String column) {
        List<Value> known = ordinary();
        if (known.stream().map(Value::kind).distinct().count() > 1) {
            throw new InputException("The values of " + column + " are not all of one type.");
        }
        return known;
    }

    void inferType() {
        Map<Value, Value> typed = Types.infer(ordinary());
        convert(value -> typed.getOrDefault(value, value));
    }

    void convert(UnaryOperator<Value> change) {
        distinct.replaceAll(change);
    }

    private List<Value> ordinary() {
        return distinct.stream().filter(Partitions::hasValue).toList();
    }
}
