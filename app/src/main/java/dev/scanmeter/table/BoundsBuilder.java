package dev.scanmeter.table;

import dev.scanmeter.model.Value;
import dev.scanmeter.model.Value.Kind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToLongFunction;

/** Collects one column's bounds without an object for each, since a table may have them for a hundred columns. */
final class BoundsBuilder {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final int NO_KIND = KINDS.indexOf(Kind.NULL);

    /** Stands in for the kind of a text that is a whole number's own spelling, and is held as that number's code. */
    private static final int DIGITS = Integer.MAX_VALUE;

    private static final int MOST_DIGITS = 18;

    /** For each block its lowest and its highest value's kind: negated where the value is held as text. */
    private final IntArrayList kinds = new IntArrayList();

    /** The value's own code, or else where its text starts and ends. */
    private final LongArrayList codes = new LongArrayList();

    private final StringBuilder texts = new StringBuilder();
    private final Set<Kind> codedKinds = EnumSet.noneOf(Kind.class);
    private final LongSummaryStatistics coded = new LongSummaryStatistics();
    private boolean hasTexts;
    private boolean hasDigits;

    void set(int block, Block.Bounds bounds) {
        set(2 * block, bounds.min());
        set(2 * block + 1, bounds.max());
    }

    private void set(int cell, Value value) {
        while (kinds.size() <= cell) {
            kinds.add(NO_KIND);
            codes.add(Scale.NULL);
        }
        long spelled = value instanceof Value.Text text ? spelledBy(text.text()) : -1;
        if (spelled >= 0) {
            setCode(cell, DIGITS, 2 * spelled);
            hasDigits = true;
        } else if (Scale.isOwnCode(value)) {
            setCode(
                    cell,
                    KINDS.indexOf(value.kind()),
                    Scale.ofOwnCodes(value.kind()).code(value));
            codedKinds.add(value.kind());
        } else if (!value.equals(Value.NULL)) {
            long start = texts.length();
            kinds.set(cell, -KINDS.indexOf(value.kind()));
            codes.set(cell, (start << Integer.SIZE) | texts.append(value.text()).length());
            hasTexts = true;
        }
    }

    private void setCode(int cell, int kind, long code) {
        kinds.set(cell, kind);
        codes.set(cell, code);
        coded.accept(code);
    }

    /** Negative unless the text is only digits, with no zero in front. */
    private static long spelledBy(String text) {
        if (text.isEmpty() || text.length() > MOST_DIGITS || (text.length() > 1 && text.charAt(0) == '0')) {
            return -1;
        }
        long number = 0;
        for (int at = 0; at < text.length(); at++) {
            int digit = text.charAt(at) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = 10 * number + digit;
        }
        return number;
    }

    /**
     * Empty if no block has bounds.
     *
     * @param order where each block of the index was among those added
     */
    Optional<RangeIndex> build(String column, int[] order, boolean inferringType) {
        if (hasDigits) {
            codedKinds.add(inferringType ? Kind.NUMBER : Kind.TEXT);
        }
        if (!hasTexts && codedKinds.size() == 1 && !codedKinds.contains(Kind.TEXT)) {
            Scale own = Scale.ofOwnCodes(codedKinds.iterator().next());
            Scale scale = Scale.of(own.kind(), List.of(own.value(coded.getMin()), own.value(coded.getMax())));
            return Optional.of(index(scale, order, cell -> cell < codes.size() ? codes.getLong(cell) : Scale.NULL));
        }
        Cells cells = new Cells();
        for (int cell = 0; cell < kinds.size(); cell++) {
            cells.set(cell, value(cell));
        }
        if (inferringType) {
            cells.inferType();
        }
        Cells.Ranking ranking = cells.rank(column, Partitions::hasValue, Value::compare);
        List<Value> known = ranking.sorted();
        if (known.isEmpty()) {
            return Optional.empty();
        }
        Kind kind = known.get(0).kind();
        boolean ownCodes = known.stream().allMatch(Scale::isOwnCode);
        Scale scale = ownCodes ? Scale.of(kind, known) : new Scale(kind, new Dictionary(kind, known), 0);
        // A value's place gives its code, which spares a search of the packed dictionary.
        long[] byPlace = new long[known.size()];
        Arrays.setAll(byPlace, place -> ownCodes ? scale.code(known.get(place)) : 2L * place);
        return Optional.of(index(scale, order, cell -> {
            int place = ranking.places().getInt(cells.number(cell));
            return place < 0 ? Scale.NULL : byPlace[place];
        }));
    }

    private Value value(int cell) {
        int kind = kinds.getInt(cell);
        long code = codes.getLong(cell);
        if (kind == DIGITS) {
            return new Value.Text(Long.toString(code / 2));
        }
        if (kind < 0) {
            return Dictionary.value(KINDS.get(-kind), texts.substring((int) (code >> Integer.SIZE), (int) code));
        }
        return code == Scale.NULL
                ? Value.NULL
                : Scale.ofOwnCodes(KINDS.get(kind)).value(code);
    }

    /** Bounds that are half missing or the wrong way round prove nothing, and are left out. */
    private static RangeIndex index(Scale scale, int[] order, IntToLongFunction codeOfCell) {
        long[] min = new long[order.length];
        long[] max = new long[order.length];
        for (int at = 0; at < order.length; at++) {
            long lowest = codeOfCell.applyAsLong(2 * order[at]);
            long highest = codeOfCell.applyAsLong(2 * order[at] + 1);
            boolean usable = lowest != Scale.NULL && lowest <= highest;
            min[at] = usable ? lowest : Scale.NULL;
            max[at] = usable ? highest : Scale.HIGHEST;
        }
        return new RangeIndex(scale, min, max);
    }
}
