package dev.scanmeter.sql;

import com.dynatrace.hash4j.hashing.Hashing;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** Names a query by its tokens without literals or the lengths of lists. Names are stored: do not change them. */
final class Patterns {
    private static final int READABLE_LENGTH = 80;
    private static final int HASH_DIGITS = 10;
    private static final String LITERAL = "?";
    private static final Set<String> TYPES = Words.setOf("date datetime timestamp time numeric decimal");
    private static final Set<String> BEFORE_SIGN =
            Set.of("(", "[", ",", "=", "<", ">", "<=", ">=", "<>", "!=", "between", "and", "interval", "then", "else");
    private static final Set<String> SPACED_FROM_PARENTHESIS = Set.of(
            "select", "from", "join", "on", "using", "where", "and", "or", "not", "in", "as", "over", "exists", "all");
    private static final List<String> LITERALS = List.of(LITERAL, ",", LITERAL);
    private static final List<String> ROWS = List.of("(", LITERAL, ")", ",", "(", LITERAL, ")");

    private Patterns() {}

    static String of(List<String> tokens) {
        List<String> kept = new ArrayList<>(tokens.size());
        for (String token : tokens) {
            add(kept, token);
        }
        while (endsWith(kept, List.of(";"))) {
            kept.remove(kept.size() - 1);
        }
        if (kept.isEmpty()) {
            return "";
        }
        long hash = Hashing.xxh3_64().hashCharsToLong(String.join(" ", kept));
        return readable(kept) + " #" + HexFormat.of().toHexDigits(hash).substring(0, HASH_DIGITS);
    }

    private static void add(List<String> kept, String token) {
        // Of the tokens that are not encoded, only a sign beyond ASCII can be in upper case.
        String word =
                token.charAt(0) == Tokens.ENCODED.charAt(0) || token.charAt(0) > '~' ? Tokens.decode(token) : token;
        char first = word.isEmpty() ? ' ' : word.charAt(0);
        if (isLiteral(first, word)) {
            int last = kept.size() - 1;
            boolean signed = last > 0 && kept.get(last).equals("-") && BEFORE_SIGN.contains(kept.get(last - 1));
            if (signed || (last >= 0 && TYPES.contains(kept.get(last)))) {
                kept.remove(last);
            }
            word = LITERAL;
            first = '?';
        }
        kept.add(word);
        if (first == '?' || first == ')') {
            dropRepeat(kept, first == '?' ? LITERALS : ROWS);
        }
    }

    private static void dropRepeat(List<String> kept, List<String> repeat) {
        if (endsWith(kept, repeat)) {
            kept.subList(kept.size() - repeat.size() / 2 - 1, kept.size()).clear();
        }
    }

    private static boolean isLiteral(char first, String word) {
        return first == Tokens.TEXT.charAt(0)
                || first == Tokens.NAME_OR_TEXT.charAt(0)
                || first == Tokens.PARAMETER.charAt(0)
                || word.equals("true")
                || word.equals("false");
    }

    private static boolean endsWith(List<String> tokens, List<String> end) {
        for (int back = 1; back <= end.size(); back++) {
            if (back > tokens.size() || !tokens.get(tokens.size() - back).equals(end.get(end.size() - back))) {
                return false;
            }
        }
        return true;
    }

    private static String readable(List<String> tokens) {
        StringBuilder text = new StringBuilder(2 * READABLE_LENGTH);
        String previous = "(";
        for (String token : tokens) {
            text.append(isSpaced(previous, token) ? " " : "").append(printable(token));
            if (text.length() > READABLE_LENGTH && text.codePointCount(0, text.length()) > READABLE_LENGTH) {
                return text.substring(0, text.offsetByCodePoints(0, READABLE_LENGTH - 3))
                                .stripTrailing() + "...";
            }
            previous = token;
        }
        return text.toString();
    }

    private static String printable(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) > '~') {
                return text.replaceAll("[\\p{Cntrl}\\p{Cs}]", " ");
            }
        }
        return text;
    }

    private static boolean isSpaced(String previous, String token) {
        if (token.equals("(") && Words.isPlain(previous)) {
            return SPACED_FROM_PARENTHESIS.contains(previous);
        }
        return !isSign(previous, "([.") && !isSign(token, ")].,;");
    }

    private static boolean isSign(String token, String signs) {
        return token.length() == 1 && signs.indexOf(token.charAt(0)) >= 0;
    }
}
