package dev.scanmeter.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Folds each pair of brackets, and each CASE expression, into one word that refers to its text: {@code (7}, {@code [7},
 * <code>{7</code> or {@code ?7}. So a {@link Text} holds one level of nesting only.
 */
final class Groups {
    static final char CASE = '?';

    private static final int MAX_NESTING = 250;
    private static final char NONE = ' ';
    private static final Set<String> BEFORE_CASE_STATEMENT = Set.of(";", "begin", "end", "do", "loop");
    private static final Set<String> AFTER_BRANCH = Set.of("union", "intersect", "except", "minus", "limit", "|");
    private static final Pattern ROWS = Rewrite.pattern(" (?:table <name>|values <value>)");

    private final List<Text> texts = new ArrayList<>();

    /** A bracket that is not yet closed, with the number of each kind up to it. */
    private record Open(
            char bracket,
            int start,
            int cases,
            int brackets,
            @Nullable Open outside) {
        Open inner(char opener, int at) {
            Open inner = opener == CASE
                    ? new Open(opener, at, cases + 1, brackets, this)
                    : new Open(opener, at, cases, brackets + 1, this);
            if (Math.max(inner.cases, inner.brackets) > MAX_NESTING) {
                throw NotUnderstood.tooDeep();
            }
            return inner;
        }
    }

    static boolean isGroup(String word) {
        if (word.length() < 2) {
            return false;
        }
        char first = word.charAt(0);
        return first == '(' || first == '[' || first == '{' || first == CASE;
    }

    Text fold(String written) {
        return fold(Text.words(written));
    }

    Text fold(List<String> words) {
        String[] folded = new String[words.size()];
        int size = 0;
        Open open = new Open(NONE, 0, 0, 0, null);
        for (int at = 0; at < folded.length; at++) {
            String word = words.get(at);
            char sign = word.length() == 1 ? word.charAt(0) : NONE;
            if (sign == '(' || sign == '[' || sign == '{') {
                open = open.inner(sign, size);
            } else if (at > 0 && word.equals("case") && !BEFORE_CASE_STATEMENT.contains(words.get(at - 1))) {
                open = open.inner(CASE, size);
            } else if (closes(word, sign, open.bracket())) {
                texts.add(new Text(Arrays.copyOfRange(folded, open.start(), size)));
                size = open.start();
                folded[size++] = String.valueOf(open.bracket()) + (texts.size() - 1);
                open = Objects.requireNonNull(open.outside());
            } else {
                folded[size++] = word;
            }
        }
        if (open.outside() != null) {
            throw NotUnderstood.cutOff();
        }
        return new Text(size == folded.length ? folded : Arrays.copyOf(folded, size));
    }

    private static boolean closes(String word, char sign, char bracket) {
        char opener = switch (sign) {
            case ')' -> '(';
            case ']' -> '[';
            case '}' -> '{';
            default -> NONE;
        };
        if (opener != NONE && opener != bracket) {
            throw NotUnderstood.unparsed();
        }
        return opener != NONE || (bracket == CASE && word.equals("end"));
    }

    Text get(String group) {
        int number = 0;
        for (int at = 1; at < group.length(); at++) {
            number = 10 * number + group.charAt(at) - '0';
        }
        return texts.get(number);
    }

    /** Written out. */
    String text(String group) {
        return get(group).written();
    }

    boolean isQuery(String group) {
        if (!isGroup(group)) {
            return false;
        }
        Text text = get(group);
        return switch (text.get(0)) {
            case "select", "with", "from" -> true;
            case "table", "values" -> ROWS.matcher(text.written()).lookingAt();
            default -> text.get(0).startsWith("(") && AFTER_BRANCH.contains(text.get(1));
        };
    }

    boolean hasQuery(String written) {
        return !queriesIn(Text.of(Text.words(written))).isEmpty();
    }

    /** The groups at any depth under the text that are queries. */
    List<String> queriesIn(Text text) {
        List<String> found = new ArrayList<>();
        Deque<Text> pending = new ArrayDeque<>();
        for (Text next = text; next != null; next = pending.poll()) {
            for (int at = 0; at < next.size(); at++) {
                String word = next.get(at);
                if (isGroup(word)) {
                    pending.push(get(word));
                    if (isQuery(word)) {
                        found.add(word);
                    }
                }
            }
        }
        return found;
    }
}
