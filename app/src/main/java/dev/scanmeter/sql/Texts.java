package dev.scanmeter.sql;

import static dev.scanmeter.sql.Constants.require;

import dev.scanmeter.model.Value;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** SQL's functions of text. They take short text whose characters are one {@code char} each. */
final class Texts {
    private static final int MAX_LENGTH = 1024;

    private Texts() {}

    /** Text that charges the run for each look at it, which stops a pattern that backtracks without end. */
    private record Metered(String text, Bindings bindings) implements CharSequence {
        @Override
        public char charAt(int index) {
            require(bindings.spend(1));
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    static void define(Functions all) {
        text(
                all,
                "|| concat",
                given -> IntStream.range(0, given.count())
                        .mapToObj(at -> plain(given, at))
                        .collect(Collectors.joining()));
        text(all, "lower", given -> plain(given, 0).toLowerCase(Locale.ROOT));
        text(all, "upper", given -> plain(given, 0).toUpperCase(Locale.ROOT));
        text(all, "trim", given -> plain(given.atMost(1), 0).strip());
        text(all, "substr substring", Texts::substring);
        text(all, "left", given -> slice(plain(given, 0), 0, given.integer(1)));
        text(
                all,
                "right",
                given -> plain(given, 0).substring(Math.max(0, plain(given, 0).length() - given.integer(1))));
        text(all, "replace", Texts::replaced);
        text(all, "lpad", Texts::padded);
        text(
                all,
                "split_part",
                given -> plain(given, 0).split(Pattern.quote(plain(given, 1)), -1)[given.integer(2) - 1]);
        all.strict("length char_length", given -> Value.of(plain(given, 0).length()));
        all.strict(
                "starts_with startswith",
                given -> new Value.Bool(plain(given, 0).startsWith(plain(given, 1))));
        all.strict("ends_with endswith", given -> new Value.Bool(plain(given, 0).endsWith(plain(given, 1))));
        all.strict("regexp_contains regexp_like", Texts::found);
        all.strict("regexp_extract", Texts::extracted);
    }

    private static void text(Functions all, String names, Function<Arguments, String> function) {
        all.strict(names, given -> new Value.Text(function.apply(given)));
    }

    private static String plain(Arguments given, int position) {
        String text = given.text(position);
        require(text.length() <= MAX_LENGTH
                && text.chars().noneMatch(unit -> unit == '\\' || Character.isSurrogate((char) unit)));
        return text;
    }

    /** Engines differ on position 0, and on one before the start. */
    private static String substring(Arguments given) {
        String text = plain(given, 0);
        int position = given.integer(1);
        require(position != 0);
        int start = position > 0 ? Math.min(position - 1, text.length()) : text.length() + position;
        return slice(text, start, given.count() > 2 ? given.integer(2) : text.length());
    }

    private static String slice(String text, int start, int length) {
        return text.substring(start, start + Math.min(length, text.length() - start));
    }

    private static String replaced(Arguments given) {
        require(!plain(given, 1).isEmpty());
        return plain(given, 0).replace(plain(given, 1), given.count() > 2 ? plain(given, 2) : "");
    }

    private static String padded(Arguments given) {
        int length = given.integer(1);
        require(length <= MAX_LENGTH && plain(given, 2).length() == 1);
        String text = slice(plain(given, 0), 0, length);
        return plain(given, 2).repeat(length - text.length()) + text;
    }

    static Value like(Arguments given) {
        if (given.atMost(2).values().contains(Value.NULL)) {
            return Value.NULL;
        }
        String pattern = plain(given, 1)
                .chars()
                .mapToObj(unit -> switch (unit) {
                    case '%' -> ".*";
                    case '_' -> ".";
                    default -> Pattern.quote(Character.toString(unit));
                })
                .collect(Collectors.joining("", "(?s)", ""));
        return new Value.Bool(matcher(given, pattern).matches());
    }

    /** Snowflake's pattern must match the whole text. */
    private static Value found(Arguments given) {
        Matcher matcher = regex(given);
        return new Value.Bool(given.dialect() == Dialect.SNOWFLAKE ? matcher.matches() : matcher.find());
    }

    private static Value extracted(Arguments given) {
        require(given.dialect().isGoogleSql());
        Matcher matcher = regex(given);
        String part = matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null;
        return part == null ? Value.NULL : new Value.Text(part);
    }

    /** Java reads classes such as {@code [[:digit:]]} otherwise than the engines do. */
    private static Matcher regex(Arguments given) {
        String pattern = given.atMost(2).text(1);
        require(pattern.length() <= MAX_LENGTH && !pattern.contains("[:") && !pattern.matches("(?s).*[^\\w\\].]\\{.*"));
        return matcher(given, pattern);
    }

    private static Matcher matcher(Arguments given, String pattern) {
        require(given.bindings().spend(pattern.length()));
        return Pattern.compile(pattern).matcher(new Metered(plain(given, 0), given.bindings()));
    }
}
