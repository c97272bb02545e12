package dev.scanmeter.model;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A constant of SQL or of a table's metadata. {@code value.kind().parse(value.text())} gives an equal value. */
public sealed interface Value {
    Value NULL = new Null();

    Kind kind();

    String text();

    /** A cell of a file without types: the null partition's mark, or text whose type is settled with its column. */
    static Value ofCell(String cell) {
        return cell.equalsIgnoreCase("__NULL__") ? NULL : new Text(cell);
    }

    static Value of(long number) {
        return new Numeric(BigDecimal.valueOf(number));
    }

    /** The types that have an order. Codecs store the names. */
    enum Kind {
        NULL,
        BOOLEAN,
        NUMBER,
        DATE,
        TIMESTAMP,
        TEXT;

        private static final Pattern NUMERAL =
                Pattern.compile("[+-]?(\\d{1,80}(\\.\\d{0,80})?|\\.\\d{1,80})([eE][+-]?\\d{1,3})?");

        /** Empty if the text spells no value of this kind. A time without a zone is in UTC. */
        public Optional<Value> parse(String text) {
            try {
                return switch (this) {
                    case NULL -> Optional.of(Value.NULL);
                    case BOOLEAN ->
                        text.toLowerCase(Locale.ROOT).matches("true|false")
                                ? Optional.of(new Bool(Boolean.parseBoolean(text)))
                                : Optional.empty();
                    case NUMBER ->
                        NUMERAL.matcher(text).matches()
                                ? Optional.of(new Numeric(new BigDecimal(text)))
                                : Optional.empty();
                    case DATE -> TimeText.date(text).map(Date::new);
                    case TIMESTAMP -> TimeText.instant(text, ZoneOffset.UTC).map(Timestamp::new);
                    case TEXT -> Optional.of(new Text(text));
                };
            } catch (DateTimeException noSuchTime) {
                return Optional.empty();
            }
        }
    }

    /** SQL's null. */
    record Null() implements Value {
        @Override
        public Kind kind() {
            return Kind.NULL;
        }

        @Override
        public String text() {
            return "";
        }
    }

    /** True or false. */
    record Bool(boolean value) implements Value {
        @Override
        public Kind kind() {
            return Kind.BOOLEAN;
        }

        @Override
        public String text() {
            return Boolean.toString(value);
        }
    }

    /** An exact number; 5 and 5.0 are equal. */
    record Numeric(BigDecimal value) implements Value {
        public Numeric {
            value = value.stripTrailingZeros();
        }

        @Override
        public Kind kind() {
            return Kind.NUMBER;
        }

        @Override
        public String text() {
            return value.toPlainString();
        }
    }

    /** A point or a day on the time line. A day compares as its first instant in UTC. */
    sealed interface Time extends Value {
        Instant instant();

        default ZonedDateTime zoned() {
            return instant().atZone(ZoneOffset.UTC);
        }
    }

    /** A calendar day. */
    record Date(LocalDate value) implements Time {
        @Override
        public Instant instant() {
            return value.atStartOfDay().toInstant(ZoneOffset.UTC);
        }

        @Override
        public Kind kind() {
            return Kind.DATE;
        }

        @Override
        public String text() {
            return value.toString();
        }
    }

    /** An instant, or a civil time read as UTC. */
    record Timestamp(Instant instant) implements Time {
        @Override
        public Kind kind() {
            return Kind.TIMESTAMP;
        }

        @Override
        public String text() {
            return instant.toString();
        }
    }

    /** An instant with the zone in which its day and hour are taken. It exists only while SQL is worked out. */
    record Zoned(ZonedDateTime zoned) implements Time {
        @Override
        public Instant instant() {
            return zoned.toInstant();
        }

        @Override
        public Kind kind() {
            return Kind.TIMESTAMP;
        }

        @Override
        public String text() {
            return instant().toString();
        }
    }

    /** A string. */
    record Text(String text) implements Value {
        @Override
        public Kind kind() {
            return Kind.TEXT;
        }
    }

    static boolean areComparable(Value left, Value right) {
        return left.kind() == right.kind() || (left instanceof Time && right instanceof Time);
    }

    /** Orders two values of one kind, or two times. Text goes by code point, as its UTF-8 bytes do. */
    static int compare(Value left, Value right) {
        if (left instanceof Numeric first && right instanceof Numeric second) {
            return first.value().compareTo(second.value());
        }
        if (left instanceof Time first && right instanceof Time second) {
            return first.instant().compareTo(second.instant());
        }
        return compare(left.text(), right.text());
    }

    private static int compare(String left, String right) {
        for (int at = 0; at < Math.min(left.length(), right.length()); at++) {
            if (left.charAt(at) != right.charAt(at)) {
                return Integer.compare(left.codePointAt(at), right.codePointAt(at));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
