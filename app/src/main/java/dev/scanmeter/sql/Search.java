package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a phrase of whole words. Its regular expression is slow, and so is tried only near a cue.
 *
 * @param lead the most words of the phrase that can stand before its cue
 */
record Search(Pattern phrase, int lead, Cue cue) {
    /** Holds for at least one word of every match. */
    interface Cue {
        boolean isAt(Text text, int at);
    }

    /** A match, from one word up to another. */
    record Found(int from, int to, MatchResult match) {}

    /** In order, and with no overlaps. */
    List<Found> in(Text text) {
        int at = nextCue(text, 0);
        if (at == text.size()) {
            return List.of();
        }
        String written = text.written();
        Matcher matcher = phrase.matcher(written).useTransparentBounds(true).useAnchoringBounds(false);
        List<Found> found = new ArrayList<>();
        int word = 0;
        int offset = 0;
        for (; at < text.size(); at = nextCue(text, word)) {
            while (word <= at) {
                int from = word;
                boolean matches = at - word <= lead
                        && matcher.region(offset, written.length()).lookingAt();
                int end = matches ? matcher.end() : offset + 1;
                while (offset < end) {
                    offset += 1 + text.get(word++).length();
                }
                if (matches) {
                    found.add(new Found(from, word, matcher.toMatchResult()));
                }
            }
        }
        return found;
    }

    private int nextCue(Text text, int from) {
        int at = from;
        while (at < text.size() && !cue.isAt(text, at)) {
            at++;
        }
        return at;
    }
}
