package dev.scanmeter.table;

import dev.scanmeter.model.Transform.Widening;
import dev.scanmeter.model.Value;
import dev.scanmeter.model.Value.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/**
 * Gives the values of one column {@code long} codes in the same order. Whole numbers and times are their own codes;
 * other values are numbered through a dictionary. A constant that lies between two values has a code between theirs.
 *
 * @param dictionary sorted; empty where values are their own codes
 * @param digits how many digits each value has, if all are whole numbers of one length; else 0
 */
record Scale(Kind kind, Dictionary dictionary, int digits) {
    static final long NULL = Long.MIN_VALUE;
    static final long LOWEST = NULL + 1;
    static final long HIGHEST = Long.MAX_VALUE - 1;

    private static final BigDecimal LIMIT = BigDecimal.valueOf(1L << 61);
    private static final long MICROS_PER_SECOND = 1_000_000;

    private static final Dictionary NO_DICTIONARY = new Dictionary(Kind.NULL, List.of());

    /** For values that are all {@link #isOwnCode their own codes}. */
    static Scale ofOwnCodes(Kind kind) {
        return new Scale(kind, NO_DICTIONARY, 0);
    }

    static Scale of(Kind kind, Collection<Value> values) {
        boolean direct = values.stream().allMatch(Scale::isOwnCode) && kind != Kind.TEXT;
        return new Scale(
                kind,
                new Dictionary(
                        kind,
                        direct
                                ? List.of()
                                : values.stream()
                                        .sorted(Value::compare)
                                        .distinct()
                                        .toList()),
                kind == Kind.NUMBER && direct ? commonDigits(values) : 0);
    }

    private static int commonDigits(Collection<Value> numbers) {
        IntSummaryStatistics lengths = numbers.stream()
                .map(Value::text)
                .mapToInt(text -> text.startsWith("-") ? 0 : text.length())
                .summaryStatistics();
        return lengths.getMin() == lengths.getMax() ? lengths.getMin() : 0;
    }

    /** Values that look like numbers may be text, in which '5' lies between '10' and '99'. Only one length is safe. */
    boolean mayOrderDifferently(List<Value> constants) {
        for (int at = 0; kind == Kind.NUMBER && at < constants.size(); at++) {
            if (constants.get(at) instanceof Value.Text text && text.text().length() != digits) {
                return true;
            }
        }
        return false;
    }

    static boolean isOwnCode(Value value) {
        if (value instanceof Value.Numeric number) {
            return number.value().scale() <= 0 && number.value().abs().compareTo(LIMIT) < 0;
        }
        return value instanceof Value.Time;
    }

    /** The constant as a value that this column can be compared with, if there is one. */
    Optional<Value> comparable(Value constant) {
        if (kind == Kind.DATE || kind == Kind.TIMESTAMP) {
            return constant instanceof Value.Time ? Optional.of(constant) : Kind.TIMESTAMP.parse(constant.text());
        }
        if (constant.kind() == kind) {
            return Optional.of(constant);
        }
        return constant.kind() == Kind.TEXT ? kind.parse(constant.text()) : Optional.empty();
    }

    /** Numbers and dictionary entries take the even codes, which leaves the odd ones for all that lies between. */
    long code(Value value) {
        if (!dictionary.isEmpty() || kind == Kind.TEXT) {
            int position = Search.first(0, dictionary.size(), at -> Value.compare(dictionary.get(at), value) >= 0);
            boolean listed = position < dictionary.size() && Value.compare(dictionary.get(position), value) == 0;
            return 2L * position - (listed ? 0 : 1);
        }
        if (value instanceof Value.Numeric number) {
            BigDecimal bounded = number.value().min(LIMIT).max(LIMIT.negate());
            long floor = 2 * bounded.setScale(0, RoundingMode.FLOOR).longValueExact();
            return bounded.scale() <= 0 ? floor : floor + 1;
        }
        return value instanceof Value.Time time ? code(time.instant()) : 0;
    }

    static long code(Instant time) {
        return time.getEpochSecond() * MICROS_PER_SECOND + time.getNano() / 1000;
    }

    static Instant instant(long code) {
        return Instant.ofEpochSecond(
                Math.floorDiv(code, MICROS_PER_SECOND), Math.floorMod(code, MICROS_PER_SECOND) * 1000);
    }

    /** Whether the cast leaves this column's values as they are. */
    boolean isKeptBy(Widening cast) {
        return switch (cast) {
            case WHOLE_NUMBER -> kind == Kind.NUMBER && dictionary.isEmpty();
            case NUMBER -> kind == Kind.NUMBER;
            case TIME -> kind == Kind.DATE || kind == Kind.TIMESTAMP;
            case TEXT -> kind == Kind.TEXT;
        };
    }

    /** Whether the code stands for that value alone, so that "less than" and "not equal" may leave the code out. */
    boolean isExact(Value value) {
        if (dictionary.isEmpty() && value instanceof Value.Time time) {
            return time.instant().get(ChronoField.NANO_OF_SECOND) % 1000 == 0;
        }
        return code(value) % 2 == 0;
    }

    /** The value of a code that came from one of the column's own values. */
    Value value(long code) {
        if (!dictionary.isEmpty()) {
            return dictionary.get((int) (code / 2));
        }
        if (kind == Kind.NUMBER) {
            return Value.of(code / 2);
        }
        Instant time = instant(code);
        return kind == Kind.DATE
                ? new Value.Date(LocalDate.ofInstant(time, ZoneOffset.UTC))
                : new Value.Timestamp(time);
    }

    long heapBytes() {
        return dictionary.heapBytes();
    }
}
