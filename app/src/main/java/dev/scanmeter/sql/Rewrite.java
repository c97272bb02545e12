package dev.scanmeter.sql;

import dev.scanmeter.sql.Search.Cue;
import dev.scanmeter.sql.Search.Found;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Replaces a phrase in one {@link Text} with plainer SQL that reads the same columns, or more. */
final class Rewrite {
    /** Grouped by their first letters, because alternatives are tried one by one. */
    private static final String RESERVED = Words.RESERVED.stream()
            .collect(Collectors.groupingBy(
                    word -> word.charAt(0), Collectors.mapping(word -> word.substring(1), Collectors.joining("|"))))
            .entrySet()
            .stream()
            .map(initial -> initial.getKey() + "(?:" + initial.getValue() + ")")
            .collect(Collectors.joining("|", "(?=[a-z])(?:", ")(?![^ ])"));

    /** The start of a phrase whose first word is its trigger. */
    private static final Pattern LEADING_TRIGGER = Pattern.compile("(\\(\\?<[=!][^)]*\\))? \\(?@");

    private final Set<String> triggers;
    private final Cue fit;
    private final Search search;
    private final BiFunction<MatchResult, Groups, String> replacement;

    private Rewrite(Set<String> triggers, Cue fit, Search search, BiFunction<MatchResult, Groups, String> replacement) {
        this.triggers = triggers;
        this.fit = fit;
        this.search = search;
        this.replacement = replacement;
    }

    /**
     * Every match must hold one of the trigger words, for any of which {@code @} stands in the phrase. In the replacement,
     * a dollar sign and a digit stand for that group of the match.
     */
    static Rewrite of(String triggers, String phrase, String replacement) {
        return of(triggers, phrase, (match, groups) -> replacement);
    }

    static Rewrite of(String triggers, String phrase, BiFunction<MatchResult, Groups, String> replacement) {
        Set<String> set = Words.setOf(triggers);
        String any = Text.split(triggers, 0).stream().map(Pattern::quote).collect(Collectors.joining("|", "(?:", ")"));
        int lead = LEADING_TRIGGER.matcher(phrase).lookingAt() ? 0 : Integer.MAX_VALUE;
        Search search = new Search(pattern(phrase.replace("@", any)), lead, (text, at) -> set.contains(text.get(at)));
        return new Rewrite(set, (text, at) -> true, search, replacement);
    }

    /** One without trigger words, which {@link Rewrites} cannot hold. */
    static Rewrite of(Search search, BiFunction<MatchResult, Groups, String> replacement) {
        return new Rewrite(Set.of(), search.cue(), search, replacement);
    }

    /** Shows the parser that the words of a phrase are keywords. */
    static Rewrite keywords(String triggers, String phrase) {
        return of(triggers, phrase, (match, groups) -> match.group().toUpperCase(Locale.ROOT));
    }

    /** The same, faster for the promise that at most so many words of a match stand before its trigger. */
    Rewrite lead(int words) {
        return new Rewrite(triggers, fit, new Search(search.phrase(), words, search.cue()), replacement);
    }

    /** The same, only where the trigger passes a test. That is worth it for a word that most queries have. */
    Rewrite where(Cue test) {
        Cue cue = (text, at) -> triggers.contains(text.get(at)) && test.isAt(text, at);
        return new Rewrite(triggers, test, new Search(search.phrase(), search.lead(), cue), replacement);
    }

    /** The same, only where one of these words is so far from the trigger. */
    Rewrite where(int distance, String... words) {
        Set<String> wanted = new HashSet<>(List.of(words));
        return where((text, at) -> wanted.contains(text.get(at + distance)));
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

    Set<String> triggers() {
        return triggers;
    }

    /** Whether a match could hold the trigger that is at this position. */
    boolean fits(Text text, int at) {
        return fit.isAt(text, at);
    }

    Text apply(Text text, Groups groups) {
        List<Found> matches = search.in(text);
        if (matches.isEmpty()) {
            return text;
        }
        List<String> changed = new ArrayList<>(text.size() + 8);
        boolean differs = false;
        int copied = 0;
        for (Found found : matches) {
            String words = filled(replacement.apply(found.match(), groups), found.match());
            differs |= !words.equals(found.match().group());
            text.copy(copied, found.from(), changed);
            changed.addAll(Text.words(words));
            copied = found.to();
        }
        text.copy(copied, text.size(), changed);
        return differs ? groups.fold(changed) : text;
    }

    private static String filled(String replacement, MatchResult match) {
        StringBuilder filled = new StringBuilder(replacement.length() + match.end() - match.start());
        int copied = 0;
        for (int sign = replacement.indexOf('$'); sign >= 0; sign = replacement.indexOf('$', copied)) {
            String group = match.group(replacement.charAt(sign + 1) - '0');
            filled.append(replacement, copied, sign).append(group == null ? "" : group);
            copied = sign + 2;
        }
        return copied == 0
                ? replacement
                : filled.append(replacement.substring(copied)).toString();
    }
}
