package dev.scanmeter.files;

import java.util.regex.Pattern;

/** A value that cannot be read. The message continues a sentence that starts with the field's name. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final Pattern SAFE_TO_SHOW = Pattern.compile("[\\d.,:/+ TZAPM-]{1,40}|[\\w#/!.+-]{1,24}");

    /** Has no stack trace, since a log may hold millions of bad values. */
    public BadValueException(String problem) {
        super(problem, null, false, false);
    }

    /** Shows the value only if it is a number, a time or one word: a misplaced cell may hold SQL. */
    public static BadValueException of(String value, String problem) {
        return new BadValueException(SAFE_TO_SHOW.matcher(value).matches() ? "\"" + value + "\" " + problem : problem);
    }

    /** The same problem, with the field's name in front. */
    public BadValueException in(String field) {
        return new BadValueException(field + " " + problem());
    }

    public String problem() {
        return String.valueOf(getMessage());
    }
}
