package dev.scanmeter.files;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as spreadsheets of any country write them, and throws {@link BadValueException} rather than guess. */
public final class Numbers {
    private static final int MAX_LENGTH = 64;
    private static final int MAX_LONG_DIGITS = 18;
    private static final Pattern PLAIN = Pattern.compile("[+-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d{1,2})?");
    private static final Pattern GROUPED =
            Pattern.compile("([+-]?[1-9]\\d{0,2}([,. '\\u2019_])\\d{3}(?:\\2\\d{3})*)(?!\\2)([.,]\\d+)?");
    private static final Pattern ONE_MARK = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

    private Numbers() {}

    /** A whole number from 0 to {@code max}. {@code 1,234} has a thousands mark; {@code 1.234} is ambiguous. */
    public static long count(String text, long max) {
        if (isDigits(text)) {
            return count(Long.parseLong(text), max);
        }
        String clean = Names.clean(text);
        if (ONE_MARK.matcher(clean).matches() && clean.contains(".")) {
            throw ambiguous(clean);
        }
        return count(parse(clean), max);
    }

    public static long count(long number, long max) {
        return number >= 0 && number <= max ? number : count(BigDecimal.valueOf(number), max);
    }

    public static long count(BigDecimal number, long max) {
        if (inRange(number, max).stripTrailingZeros().scale() > 0) {
            throw BadValueException.of(number.toString(), "is not a whole number");
        }
        return number.longValueExact();
    }

    /** Any number. {@code 1.234} has a decimal point and {@code 12,5} a decimal comma; {@code 1,234} is ambiguous. */
    public static BigDecimal decimal(String text) {
        String clean = Names.clean(text);
        if (!ONE_MARK.matcher(clean).matches()) {
            return parse(clean);
        }
        if (clean.contains(",")) {
            throw ambiguous(clean);
        }
        return new BigDecimal(clean);
    }

    /** Returns the number if it is from 0 to {@code max}, and short enough for exact arithmetic to be quick. */
    public static BigDecimal inRange(BigDecimal number, long max) {
        if (number.signum() < 0) {
            throw BadValueException.of(number.toString(), "is negative");
        }
        if (number.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw BadValueException.of(number.toString(), "is over the limit of " + max);
        }
        if (number.scale() > MAX_LENGTH || number.scale() < -MAX_LENGTH) {
            throw new BadValueException("has more than " + MAX_LENGTH + " digits");
        }
        return number;
    }

    /** Whether it is only digits, and few enough to fit a {@code long}. */
    public static boolean isDigits(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) < '0' || text.charAt(index) > '9') {
                return false;
            }
        }
        return !text.isEmpty() && text.length() <= MAX_LONG_DIGITS;
    }

    private static BigDecimal parse(String text) {
        if (text.isEmpty()) {
            throw new BadValueException("is empty");
        }
        if (text.length() <= MAX_LENGTH) {
            Matcher grouped = GROUPED.matcher(text);
            if (grouped.matches()) {
                String fraction = grouped.group(3) == null ? "" : grouped.group(3);
                return new BigDecimal(grouped.group(1).replace(grouped.group(2), "") + fraction.replace(',', '.'));
            }
            if (PLAIN.matcher(text).matches()) {
                return new BigDecimal(text.replace(',', '.'));
            }
        }
        throw BadValueException.of(text, "is not a number");
    }

    private static BadValueException ambiguous(String text) {
        return BadValueException.of(
                text, "is ambiguous, as its mark may be for thousands or decimals; write it without a thousands mark");
    }
}
