package dev.scanmeter.sql;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Turns a template's tokens into the words that the rewrites work on. A path is one word. A literal is the number of
 * its slot, so what is parsed cannot depend on any literal, and serves every query with that template.
 */
final class Words {
    /** A number under this is a position in a select list, and not a slot. */
    static final int FIRST_NUMBER_SLOT = 10_000;

    /** Buckets for each word in a table that most of a query's words are looked up in. */
    static final int SPARSENESS = 16;

    /** Any other word in lower case is a name, unless a rewrite finds it in a phrase and puts it in capitals. */
    static final Set<String> RESERVED = setOf("select distinct from where group by having qualify order limit union "
            + "intersect except with as on using join and or not in is like between case when then else null "
            + "true false exists");

    private static final Set<String> NEVER_LAST = setOf("select from where group by having order union intersect "
            + "except as join and or not in is like between when then , . = < > <= >= <> != + - / || :: =>");

    /** The parser's tree takes some hundred bytes for each. */
    private static final int MAX_TOKENS = 400_000;

    /** Only the literal or name that was cut off can follow the token that says so. */
    private static final int CUT_OFF_WITHIN = 2;

    private final List<String> tokens;
    private final List<String> words;
    private int at;
    private int slot;

    private Words(List<String> tokens) {
        this.tokens = tokens;
        this.words = new ArrayList<>(tokens.size());
    }

    static List<String> of(List<String> tokens, Dialect dialect) {
        if (endsWith(tokens, Tokens.TOO_LONG)) {
            throw new NotUnderstood("the SQL is longer than 1 MiB");
        }
        if (tokens.size() > MAX_TOKENS) {
            throw new NotUnderstood("the SQL has more than 400,000 words and signs");
        }
        if (tokens.subList(Math.max(0, tokens.size() - CUT_OFF_WITHIN), tokens.size())
                .contains(Tokens.CUT_OFF)) {
            throw NotUnderstood.cutOff();
        }
        Words reader = new Words(tokens);
        while (reader.at < tokens.size()) {
            reader.read(dialect);
        }
        return reader.words;
    }

    private static boolean endsWith(List<String> tokens, String last) {
        return !tokens.isEmpty() && tokens.get(tokens.size() - 1).equals(last);
    }

    /** Of words that spaces part. It must not be changed. It is sparse, so most other words meet an empty bucket. */
    static Set<String> setOf(String words) {
        List<String> members = Text.split(words, 0);
        Set<String> set = new HashSet<>(SPARSENESS * members.size());
        set.addAll(members);
        return set;
    }

    /** Whether a statement that ends with this word must have gone on. */
    static boolean cannotEnd(String last) {
        return NEVER_LAST.contains(last) || last.endsWith(".");
    }

    /** Whether it is one or more ASCII letters, digits and underscores. */
    static boolean isPlain(String word) {
        for (int at = 0; at < word.length(); at++) {
            if (!TemplateWriter.isPlain(word.charAt(at))) {
                return false;
            }
        }
        return !word.isEmpty();
    }

    /** A name, or that of a {@link Marker}. */
    static boolean isName(String word) {
        char first = word.isEmpty() ? ' ' : word.charAt(0);
        if (first == '_' || (first >= 'a' && first <= 'z')) {
            return !RESERVED.contains(word);
        }
        return word.startsWith(Tokens.ENCODED) || word.startsWith(Marker.PREFIX);
    }

    private void read(Dialect dialect) {
        String token = tokens.get(at++);
        switch (token) {
            case Tokens.NUMBER -> words.add(Integer.toString(FIRST_NUMBER_SLOT + slot++));
            case Tokens.TEXT -> words.add("'" + slot++ + "'");
            case Tokens.SPAN -> {
                words.set(words.size() - 1, ParserText.SPAN_FUNCTION);
                words.addAll(List.of("(", "'" + slot++ + "'", ")"));
            }
            case "array", "struct" -> {
                words.add(token);
                skipTypeParameters();
            }
            // With a literal on its right, the arrow of other databases reads a field of a document.
            case "->" -> words.add(dialect == Dialect.GENERIC && next().startsWith(Tokens.TEXT) ? "^" : token);
            case "->>" -> words.add("^");
            case "\\" -> words.add("#");
            case "." -> {
                at--;
                words.add(path(""));
            }
            default -> words.add(name(token));
        }
    }

    private String name(String token) {
        String word = token.indexOf('$') >= 0 ? Tokens.encode(token) : token;
        boolean isPath = next().equals(".") && (Character.isLetter(word.charAt(0)) || word.charAt(0) == '_');
        return isPath ? path(word) : word;
    }

    private String path(String first) {
        StringBuilder path = new StringBuilder(64).append(first);
        while (next().equals(".")) {
            at++;
            if (next().startsWith("Q_") || next().equals("*")) {
                path.append('.').append(tokens.get(at++));
            } else if (next().equals(".")) {
                path.append('.').append(Tokens.encode("public"));
            } else if (!next().equals("[")) {
                path.append('.');
            }
        }
        return path.isEmpty() ? "." + Tokens.encode("") : path.toString();
    }

    private void skipTypeParameters() {
        int open = 0;
        while (at < tokens.size() && (open > 0 || next().equals("<"))) {
            String token = tokens.get(at++);
            slot += token.startsWith(Tokens.TEXT) ? 1 : 0;
            open += switch (token) {
                case "<" -> 1;
                case ">" -> -1;
                case ">>" -> -2;
                case "select", "from", "where" -> throw NotUnderstood.unparsed();
                default -> 0;
            };
            if (open <= 0) {
                return;
            }
        }
        if (open > 0) {
            throw NotUnderstood.cutOff();
        }
    }

    private String next() {
        return at < tokens.size() ? tokens.get(at) : "";
    }
}
