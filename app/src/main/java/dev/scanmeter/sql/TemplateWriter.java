package dev.scanmeter.sql;

import java.util.Arrays;

/** A template as it is written: tokens, each before a space. It makes no string of a token unless asked for one. */
final class TemplateWriter {
    /** For each ASCII letter, digit and underscore, its lower case; for all else, zero. */
    private static final char[] PLAIN = new char[128];

    static {
        for (char letter = 0; letter < PLAIN.length; letter++) {
            PLAIN[letter] = Character.isLetterOrDigit(letter) || letter == '_' ? Character.toLowerCase(letter) : 0;
        }
    }

    private char[] text = {};
    private int length;
    private int lastStart;

    static boolean isPlain(char letter) {
        return letter < PLAIN.length && PLAIN[letter] != 0;
    }

    void add(String token) {
        reserve(token.length() + 1);
        token.getChars(0, token.length(), text, length);
        close(length + token.length());
    }

    void add(char symbol) {
        reserve(2);
        text[length] = symbol;
        close(length + 1);
    }

    /**
     * Adds the {@linkplain #isPlain plain} word at the position in lower case, encoded if it follows a dot, and gives
     * its end. Adds nothing and gives the position itself if the next character might belong with the word.
     */
    int addPlainWord(String sql, int start) {
        reserve(sql.length() - start + Tokens.ENCODED.length() + 1);
        char[] into = text;
        int end = length;
        if (lastIs('.')) {
            Tokens.ENCODED.getChars(0, Tokens.ENCODED.length(), into, end);
            end += Tokens.ENCODED.length();
        }
        int at = start;
        for (; at < sql.length(); at++) {
            char next = sql.charAt(at);
            if (!isPlain(next)) {
                if (next >= PLAIN.length || next == '$' || next == '-' || next == '\'' || next == '"') {
                    return start;
                }
                break;
            }
            into[end++] = PLAIN[next];
        }
        close(end);
        return at;
    }

    boolean lastIs(char symbol) {
        return length - lastStart == 2 && text[lastStart] == symbol;
    }

    boolean lastIs(String token) {
        if (length - lastStart != token.length() + 1) {
            return false;
        }
        for (int at = 0; at < token.length(); at++) {
            if (text[lastStart + at] != token.charAt(at)) {
                return false;
            }
        }
        return true;
    }

    boolean lastIsAny(String[] tokens) {
        for (String token : tokens) {
            if (lastIs(token)) {
                return true;
            }
        }
        return false;
    }

    /** The last token, of which there must be one. */
    String last() {
        return new String(text, lastStart, length - lastStart - 1);
    }

    int length() {
        return length;
    }

    /** What has been written since it had this length. */
    String since(int start) {
        return new String(text, start, length - start);
    }

    /** Makes room for so many more characters. */
    void reserve(int more) {
        if (length + more > text.length) {
            text = Arrays.copyOf(text, Math.max(length + more, 2 * text.length));
        }
    }

    private void close(int end) {
        text[end] = ' ';
        lastStart = length;
        length = end + 1;
    }
}
