package dev.scanmeter.table;

import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A growing list of values that keeps each distinct one once. A position that was never set is null. */
final class Cells {
    private final List<Value> distinct = new ArrayList<>(List.of(Value.NULL));
    private final Object2IntOpenHashMap<Value> numbers = new Object2IntOpenHashMap<>(Map.of(Value.NULL, 0));
    private final IntArrayList cells = new IntArrayList();

    /**
     * Some of the values in order, each once.
     *
     * @param places by a value's {@link #number}: where it is among them, or -1
     */
    record Ranking(List<Value> sorted, IntArrayList places) {}

    void set(int position, Value value) {
        while (cells.size() <= position) {
            cells.add(0);
        }
        int unused = distinct.size();
        int number = numbers.putIfAbsent(value, unused);
        if (numbers.size() > unused) {
            distinct.add(value);
            number = unused;
        }
        cells.set(position, number);
    }

    /** The position of the cell's value among the distinct ones. */
    int number(int position) {
        return position < cells.size() ? cells.getInt(position) : 0;
    }

    boolean hasNull() {
        return cells.contains(0);
    }

    /** Throws unless the values, leaving aside null and the marks of special partitions, are of one kind. */
    Ranking rank(String column, Predicate<Value> wanted, Comparator<Value> order) {
        List<Value> known = ordinary();
        if (known.stream().anyMatch(value -> value.kind() != known.get(0).kind())) {
            throw new InputException("The values of " + column + " are not all of one type.");
        }
        int[] chosen = IntStream.range(0, distinct.size())
                .filter(number -> wanted.test(distinct.get(number)))
                .toArray();
        IntArrays.mergeSort(chosen, (left, right) -> order.compare(distinct.get(left), distinct.get(right)));
        List<Value> sorted = new ArrayList<>(chosen.length);
        int[] places = new int[distinct.size()];
        Arrays.fill(places, -1);
        for (int number : chosen) {
            Value value = distinct.get(number);
            // Two spellings may have been converted to one value.
            if (sorted.isEmpty() || !sorted.get(sorted.size() - 1).equals(value)) {
                sorted.add(value);
            }
            places[number] = sorted.size() - 1;
        }
        return new Ranking(List.copyOf(sorted), IntArrayList.wrap(places));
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
