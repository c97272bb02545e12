package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run of {@link Words}. Written out, each word follows a space; that is done only when something must match it with a
 * regular expression. A position outside it holds the empty word.
 */
final class Text {
    /** Nearly half of all words are one sign long. */
    private static final String[] SIGNS = new String[128];

    static {
        Arrays.setAll(SIGNS, sign -> String.valueOf((char) sign).intern());
    }

    private final String[] words;
    private @Nullable String written;

    /** Keeps the array. */
    Text(String[] words) {
        this.words = words;
    }

    static Text of(List<String> words) {
        return new Text(words.toArray(new String[0]));
    }

    static List<String> words(String written) {
        return split(written, 1);
    }

    /** What single spaces part, from the position on. */
    static List<String> split(String text, int from) {
        List<String> words = new ArrayList<>(text.length() / 4 + 1);
        int start = from;
        while (start < text.length()) {
            int space = text.indexOf(' ', start);
            int end = space < 0 ? text.length() : space;
            char first = text.charAt(start);
            words.add(end == start + 1 && first < SIGNS.length ? SIGNS[first] : text.substring(start, end));
            start = end + 1;
        }
        return words;
    }

    int size() {
        return words.length;
    }

    String get(int at) {
        return at >= 0 && at < words.length ? words[at] : "";
    }

    boolean is(int at, String word) {
        return get(at).equals(word);
    }

    boolean has(String word) {
        return find(word, 0) < words.length;
    }

    /** Its first position from this one on, or else the size. */
    int find(String word, int from) {
        int hash = word.hashCode();
        int at = from;
        while (at < words.length && (words[at].hashCode() != hash || !words[at].equals(word))) {
            at++;
        }
        return at;
    }

    Text part(int from, int to) {
        return from == 0 && to == words.length ? this : new Text(Arrays.copyOfRange(words, from, to));
    }

    void copy(int from, int to, List<String> into) {
        for (int at = from; at < to; at++) {
            into.add(words[at]);
        }
    }

    /** A view that must not be changed. */
    List<String> words() {
        return Arrays.asList(words);
    }

    String written() {
        String text = written;
        if (text == null) {
            text = words.length == 0 ? "" : " ".concat(String.join(" ", words));
            written = text;
        }
        return text;
    }
}
