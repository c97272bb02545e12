package dev.scanmeter.sql;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The special tokens of a template. None of them can come from the SQL itself. */
final class Tokens {
    static final String TEXT = "'";
    static final String NUMBER = "'0";
    /** Text that holds both the count and the unit of an interval. */
    static final String SPAN = "'span";

    static final String CUT_OFF = "'cut";
    static final String TOO_LONG = "'long";

    /** Begins the decoded name of a parameter. */
    static final String PARAMETER = "@";
    /** Begins the decoded form of a word in double quotes that may be a name or a text. */
    static final String NAME_OR_TEXT = "\"";

    static final String ENCODED = "Q_";

    private Tokens() {}

    static List<String> of(String template) {
        return Text.split(template, 0);
    }

    /** Spells any name as a plain word, which the parser cannot take for a keyword or split. */
    static String encode(String name) {
        int plain = 0;
        while (plain < name.length() && standsForItself(name.charAt(plain))) {
            plain++;
        }
        if (plain == name.length()) {
            return ENCODED + name;
        }
        StringBuilder word = new StringBuilder(name.length() + 16).append(ENCODED);
        for (int at = 0; at < name.length(); at++) {
            char letter = name.charAt(at);
            if (standsForItself(letter)) {
                word.append(letter);
            } else {
                word.append('X').append(Integer.toHexString(0x10000 | letter), 1, 5);
            }
        }
        return word.toString();
    }

    private static boolean standsForItself(char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_';
    }

    /** The name that a word stands for. */
    static String decode(String word) {
        if (!word.startsWith(ENCODED)) {
            return word.toLowerCase(Locale.ROOT);
        }
        int escape = word.indexOf('X');
        if (escape < 0) {
            return word.substring(ENCODED.length());
        }
        StringBuilder name = new StringBuilder(word.length());
        int copied = ENCODED.length();
        for (; escape >= 0; escape = word.indexOf('X', copied)) {
            name.append(word, copied, escape).append((char) HexFormat.fromHexDigits(word, escape + 1, escape + 5));
            copied = escape + 5;
        }
        return name.append(word, copied, word.length()).toString();
    }

    /** The name that a word stands for, where only a name can stand. */
    static String name(String word) {
        return asName(decode(word));
    }

    /** The name that a path of words stands for, with its dots. */
    static String path(String words) {
        if (words.indexOf('.') < 0) {
            return name(words);
        }
        return Stream.of(words.split("\\.", 0)).map(Tokens::name).collect(Collectors.joining("."));
    }

    /** A decoded word as a name, even if it could have been a text. */
    static String asName(String name) {
        return name.startsWith(NAME_OR_TEXT) ? name.substring(1).toLowerCase(Locale.ROOT) : name;
    }
}
