package dev.scanmeter.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a script's blocks, to tell how often each of its statements runs. */
final class ControlFlow {
    private static final Pattern TRANSACTION = Rewrite.pattern(" begin(?: transaction| work)?(?: name <name>)?");
    private static final Pattern END = Rewrite.pattern("(?: until(.*?))? end(?: <name>| case)?(?: <name>)?");
    private static final Pattern HEAD = Rewrite.pattern("(?: <name> :)?(?:"
            + " (?<begin>begin)(?: atomic)?"
            + "| (?<routine>create(?: or replace)? procedure) .*?(?<= )begin"
            + "| if(?<first>.*?) then"
            + "| (?<loop>loop|repeat|while(?<while>.*?) (?:do|loop)|for <name> (?:in|as)(?<for>.*?) do"
            + "|case(?<case>.*?) when(?<when>.*?) then)"
            + "| (?:elseif|when|exception when)(?<next>.*?) then| else)");

    private final Deque<Runs> blocks = new ArrayDeque<>();

    /** How often a statement runs. A block's statements run no more surely than the block. */
    enum Runs {
        ONCE,
        UNKNOWN,
        NEVER
    }

    Runs runs() {
        return blocks.isEmpty() ? Runs.ONCE : blocks.element();
    }

    boolean isInBlock() {
        return !blocks.isEmpty();
    }

    /** The statement without the words that open or close blocks. The conditions among those go to the consumer. */
    String enter(String text, Consumer<String> conditions) {
        if (TRANSACTION.matcher(text).matches()) {
            return "";
        }
        Matcher head = HEAD.matcher(text);
        int start = 0;
        while (head.region(start, text.length()).lookingAt()) {
            open(head, conditions);
            start = head.end();
        }
        String rest = text.substring(start);
        Matcher end = END.matcher(rest);
        if (!end.matches() || blocks.isEmpty()) {
            return TRANSACTION.matcher(rest).matches() ? "" : rest;
        }
        if (end.group(1) != null) {
            conditions.accept(end.group(1));
        }
        blocks.pop();
        return "";
    }

    private void open(Matcher head, Consumer<String> conditions) {
        if (head.group("first") != null) {
            conditions.accept(head.group("first"));
        }
        if (head.group("begin") != null) {
            blocks.push(runs());
            return;
        }
        Runs inside = head.group("routine") != null || runs() == Runs.NEVER ? Runs.NEVER : Runs.UNKNOWN;
        if (head.group("routine") == null && head.group("first") == null && head.group("loop") == null) {
            if (blocks.isEmpty()) {
                throw NotUnderstood.unparsed();
            }
            blocks.pop();
        }
        blocks.push(inside);
        for (String part : new String[] {"while", "for", "case", "when", "next"}) {
            if (head.group(part) != null && !head.group(part).isEmpty()) {
                conditions.accept(head.group(part));
            }
        }
    }
}
