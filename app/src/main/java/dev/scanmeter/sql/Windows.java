package dev.scanmeter.sql;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The named windows of one SELECT, which are written out wherever they are used. */
final class Windows {
    private static final Pattern CLAUSE =
            Rewrite.pattern("(?<! with) window(?: <name> as (?:<group>|<name>))(?: , <name> as (?:<group>|<name>))*+");
    /** A frame's bounds are constants. */
    private static final Rewrites FRAME = Rewrites.of(Rewrite.of(
            "rows range groups", " @ (?:between|unbounded|current|interval|[^ ]++ (?:preceding|following)).*", ""));

    private static final Pattern PARTS = Rewrite.pattern(
            "(?: (?!partition by|distribute by|sort by)(<name>))?(?: (?:partition|distribute) by(.*?))?(?: (?:order|sort) by(.*))?");

    private final Groups groups;
    private final Map<String, Window> named = new HashMap<>();

    private record Window(String keys, String order) {}

    Windows(Groups groups) {
        this.groups = groups;
    }

    /** Takes the WINDOW clause out of the text. */
    Text define(Text text) {
        if (!text.has("window")) {
            return text;
        }
        String select = text.written();
        Matcher clause = CLAUSE.matcher(select);
        if (!clause.find()) {
            return text;
        }
        for (String definition : clause.group().substring(" window".length()).split(" ,", 0)) {
            named.put(
                    Tokens.name(Text.words(definition).get(0)),
                    window(Text.words(definition).get(2)));
        }
        return Text.of(Text.words(select.substring(0, clause.start()) + select.substring(clause.end())));
    }

    /** The operands of {@link Marker#OVER} after the first, for a window's name or its group. */
    String operands(String word) {
        Window window = window(word);
        return " " + Marker.KEYS + " (" + window.keys() + " )"
                + (window.order().isEmpty() ? "" : " ," + window.order());
    }

    private Window window(String word) {
        if (!Groups.isGroup(word)) {
            Window found = named.get(Tokens.name(word));
            if (found == null) {
                throw new NotUnderstood("the SQL uses a window that it does not define");
            }
            return found;
        }
        Matcher parts = PARTS.matcher(FRAME.apply(groups.get(word), groups).written());
        if (!parts.matches()) {
            throw NotUnderstood.unparsed();
        }
        Window base = parts.group(1) == null ? new Window("", "") : window(parts.group(1));
        return new Window(
                parts.group(2) == null ? base.keys() : parts.group(2),
                parts.group(3) == null ? base.order() : parts.group(3));
    }
}
