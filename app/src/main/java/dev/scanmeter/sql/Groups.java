package dev.scanmeter.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Folds each pair of brackets, and each CASE expression, into one word that refers to its text: {@code (7}, {@code [7},
 * <code>{7</code> or {@code ?7}. A text is its words, each after a space, and so holds one level of nesting only.
 */
final class Groups {
    static final char CASE = '?';

    private static final int MAX_NESTING = 250;
    private static final Map<String, String> CLOSERS = Map.of("(", ")", "[", "]", "{", "}", "?", "end");
    private static final Set<String> BEFORE_CASE_STATEMENT = Set.of("", ";", "begin", "end", "do", "loop");
    private static final Pattern QUERY = Rewrite.pattern("(?: (?:select|with|from|table <name>|values <value>)"
            + "| <group> (?:union|intersect|except|minus|limit|\\|))");

    private final List<String> texts = new ArrayList<>();

    private record Open(String bracket, StringBuilder outside) {}

    static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.substring(1).split(" ", 0));
    }

    static boolean isGroup(String word) {
        return word.length() > 1 && "([{?".indexOf(word.charAt(0)) >= 0;
    }

    String fold(String text) {
        return fold(words(text));
    }

    String fold(List<String> words) {
        Deque<Open> open = new ArrayDeque<>();
        StringBuilder text = new StringBuilder();
        String previous = "";
        int cases = 0;
        for (String word : words) {
            if (word.equals("case") && !BEFORE_CASE_STATEMENT.contains(previous)) {
                open.push(new Open(String.valueOf(CASE), text));
                text = new StringBuilder();
                cases++;
            } else if (CLOSERS.containsKey(word)) {
                open.push(new Open(word, text));
                text = new StringBuilder();
            } else if (!open.isEmpty() && word.equals(CLOSERS.get(open.element().bracket()))) {
                Open closed = open.pop();
                texts.add(text.toString());
                text = closed.outside().append(' ').append(closed.bracket()).append(texts.size() - 1);
                cases -= word.equals("end") ? 1 : 0;
            } else if (word.length() == 1 && ")]}".contains(word)) {
                throw NotUnderstood.unparsed();
            } else {
                text.append(' ').append(word);
            }
            if (Math.max(cases, open.size() - cases) > MAX_NESTING) {
                throw NotUnderstood.tooDeep();
            }
            previous = word;
        }
        if (!open.isEmpty()) {
            throw NotUnderstood.cutOff();
        }
        return text.toString();
    }

    String text(String group) {
        return texts.get(Integer.parseInt(group, 1, group.length(), 10));
    }

    boolean isQuery(String group) {
        return isGroup(group) && QUERY.matcher(text(group)).lookingAt();
    }

    /** The groups at any depth under the text that are queries. */
    List<String> queriesIn(String text) {
        List<String> found = new ArrayList<>();
        Deque<String> pending = new ArrayDeque<>(List.of(text));
        while (!pending.isEmpty()) {
            for (String word : words(pending.pop())) {
                if (isGroup(word)) {
                    pending.push(text(word));
                }
                if (isQuery(word)) {
                    found.add(word);
                }
            }
        }
        return found;
    }
}
