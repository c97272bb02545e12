package dev.scanmeter.sql;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Replaces a phrase in one text of {@link Groups} with plainer SQL that reads the same columns, or more. */
final class Rewrite {
    private static final String RESERVED = "(?:" + String.join("|", Words.RESERVED) + ")(?![^ ])";

    private final List<String> triggers;
    private final Pattern phrase;
    private final BiFunction<MatchResult, Groups, String> replacement;

    private Rewrite(String triggers, String phrase, BiFunction<MatchResult, Groups, String> replacement) {
        this.triggers = List.of(triggers.split(" ", 0));
        List<String> quoted = this.triggers.stream().map(Pattern::quote).toList();
        this.phrase = pattern(phrase.replace("@", "(?:" + String.join("|", quoted) + ")"));
        this.replacement = replacement;
    }

    /** Tried only on a text that has one of the trigger words, for any of which {@code @} stands in the phrase. */
    static Rewrite of(String triggers, String phrase, String replacement) {
        return new Rewrite(triggers, phrase, (match, groups) -> replacement);
    }

    static Rewrite of(String triggers, String phrase, BiFunction<MatchResult, Groups, String> replacement) {
        return new Rewrite(triggers, phrase, replacement);
    }

    /** Shows the parser that the words of a phrase are keywords. */
    static Rewrite keywords(String triggers, String phrase) {
        return new Rewrite(triggers, phrase, (match, groups) -> match.group().toUpperCase(Locale.ROOT));
    }

    /** A regular expression that ends where a word does, with {@code <name>} and the like for kinds of words. */
    static Pattern pattern(String phrase) {
        return Pattern.compile("(?:"
                + phrase.replace("<value>", "(?:<text>|<number>|<group>|-|null|true|false|row|array)")
                        .replace("<name>", "(?:(?!" + RESERVED + ")(?:[a-z_]|[QF]_)[\\w.]*+)")
                        .replace("<plain>", "(?:(?!,|[A-Z]++(?![^ ])|" + RESERVED + ")[^ ]++)")
                        .replace("<group>", "(?:\\(\\d++)")
                        .replace("<text>", "(?:'\\d++')")
                        .replace("<number>", "(?:\\d++)")
                        .replace("<count>", "(?:\\(?\\d++|Q_X00(?:40|24)\\w*+)")
                + ")(?![^ ])");
    }

    static String apply(List<Rewrite> rewrites, String original, Groups groups) {
        String text = original;
        Set<String> words = new HashSet<>(Groups.words(text));
        for (Rewrite rewrite : rewrites) {
            if (rewrite.isTriggeredBy(words)) {
                String changed =
                        rewrite.phrase.matcher(text).replaceAll(match -> rewrite.replacement.apply(match, groups));
                if (!changed.equals(text)) {
                    text = groups.fold(changed);
                    words = new HashSet<>(Groups.words(text));
                }
            }
        }
        return text;
    }

    private boolean isTriggeredBy(Set<String> words) {
        for (String trigger : triggers) {
            if (words.contains(trigger)) {
                return true;
            }
        }
        return false;
    }
}
