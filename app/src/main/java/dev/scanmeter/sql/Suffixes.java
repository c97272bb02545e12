package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns what follows an operand, such as a cast, a subscript or a window, into a call around it. */
final class Suffixes {
    private static final Set<String> CONSTANTS = Set.of("null", "true", "false");
    /** In Databricks, {@code ?::} is a cast that gives null where it fails. */
    private static final String QUESTION_MARK = Tokens.encode(Tokens.PARAMETER);

    private static final Set<String> FIRST_WORDS = Words.setOf(":: at collate over within filter " + QUESTION_MARK);

    private final List<String> words;
    private final Groups groups;
    private final Windows windows;
    private final List<String> done;
    private int at;

    private Suffixes(Text text, int first, Groups groups, Windows windows) {
        this.words = text.words();
        this.groups = groups;
        this.windows = windows;
        this.done = new ArrayList<>(text.size() + 4);
        text.copy(0, first, done);
        this.at = first;
    }

    static Text asCalls(Text text, Groups groups, Windows windows) {
        int first = 0;
        while (first < text.size() && !mayBegin(text.get(first), text.get(first - 1))) {
            first++;
        }
        if (first == text.size()) {
            return text;
        }
        Suffixes suffixes = new Suffixes(text, first, groups, windows);
        while (suffixes.at < text.size()) {
            suffixes.read();
        }
        return Text.of(suffixes.done);
    }

    /** Any other word stays as it is. */
    private static boolean mayBegin(String word, String previous) {
        char first = word.isEmpty() ? ' ' : word.charAt(0);
        return first == '['
                || first == '{'
                || first == '.'
                || (first == '\'' && previous.startsWith("'"))
                || FIRST_WORDS.contains(word);
    }

    private void read() {
        String word = words.get(at++);
        boolean typed = word.startsWith("[") && last(1).equals("array");
        if (!typed && mayBegin(word, last(1)) && endsWithOperand() && suffix(word)) {
            return;
        }
        if (word.startsWith("[")) {
            done.addAll(Text.words((typed ? "" : " array") + " (" + word.substring(1)));
        } else if (word.startsWith("{")) {
            braces(word);
        } else {
            done.add(word);
        }
    }

    private boolean suffix(String word) {
        if (word.equals("::") || (word.equals(QUESTION_MARK) && take("::"))) {
            wrap(Marker.CAST, " , " + type());
        } else if (word.startsWith("[")) {
            wrap(Marker.SUBSCRIPT, groups.text(word).equals(" *") ? "" : " ," + groups.text(word));
        } else if (word.startsWith(".")) {
            fields(word);
        } else if (word.startsWith("'") && last(1).startsWith("'")) {
            wrap("concat", " , " + word);
        } else {
            return phrase(word);
        }
        return true;
    }

    private boolean phrase(String word) {
        if (word.equals("at") && take("time", "zone")) {
            String zone = next();
            wrap("at_timezone", " , " + zone + (Words.isName(zone) && peek().startsWith("(") ? " " + next() : ""));
        } else if (word.equals("collate") && (peek().startsWith("'") || Words.isName(peek()))) {
            next();
            wrap(Marker.OPAQUE, "");
        } else {
            return suffixOfCall(word);
        }
        return true;
    }

    private void fields(String path) {
        for (String field : path.substring(1).split("\\.", 0)) {
            if (field.equals("*")) {
                wrap(Marker.OPAQUE, "");
                done.add(".*");
            } else {
                wrap(Marker.FIELD, " , " + field);
            }
        }
    }

    private boolean suffixOfCall(String word) {
        if (!last(1).startsWith("(")) {
            return false;
        }
        if (word.equals("over") && (peek().startsWith("(") || Words.isName(peek()))) {
            wrap(Marker.OVER, " ," + windows.operands(next()));
        } else if (word.equals("within") && take("group") && peek().startsWith("(")) {
            wrap(Marker.AGGREGATE, groups.text(next()));
        } else if (word.equals("filter")
                && peek().startsWith("(")
                && groups.text(peek()).startsWith(" where ")) {
            wrap(Marker.AGGREGATE, " ," + groups.text(next()).substring(" where".length()));
        } else {
            return false;
        }
        return true;
    }

    /** Braces hold an object, or one of the escapes of ODBC. */
    private void braces(String group) {
        String text = groups.text(group);
        String call = " " + Marker.OPAQUE + " (" + text + " )";
        if (text.matches(" (d|ts) '\\d+'")) {
            call = (text.startsWith(" d") ? " date (" : " timestamp (") + text.substring(text.lastIndexOf(' ')) + " )";
        } else if (text.startsWith(" fn ")) {
            call = " (" + text.substring(" fn".length()) + " )";
        }
        done.addAll(groups.fold(call).words());
    }

    private String type() {
        int start = at;
        next();
        if (!take("precision") && peek().startsWith("(")) {
            next();
        }
        if (!take("with", "time", "zone") && !take("without", "time", "zone")) {
            take("with", "local", "time", "zone");
        }
        return ExpressionRewrites.type(words.subList(start, at));
    }

    private boolean endsWithOperand() {
        String last = last(1);
        return Groups.isGroup(last)
                || Words.isName(last)
                || CONSTANTS.contains(last)
                || (!last.isEmpty() && (last.charAt(0) == '\'' || Character.isDigit(last.charAt(0))));
    }

    private void wrap(String function, String more) {
        int length = last(1).startsWith("(") && Words.isName(last(2)) ? 2 : 1;
        List<String> operand = done.subList(done.size() - length, done.size());
        String call = " " + function + " ( " + String.join(" ", operand) + more + " )";
        operand.clear();
        done.addAll(groups.fold(call).words());
    }

    private boolean take(String... phrase) {
        boolean found =
                words.subList(at, Math.min(words.size(), at + phrase.length)).equals(List.of(phrase));
        at += found ? phrase.length : 0;
        return found;
    }

    private String next() {
        if (at == words.size()) {
            throw NotUnderstood.unparsed();
        }
        return words.get(at++);
    }

    private String peek() {
        return at < words.size() ? words.get(at) : "";
    }

    private String last(int back) {
        return done.size() < back ? "" : done.get(done.size() - back);
    }
}
