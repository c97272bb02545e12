package dev.scanmeter.sql;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;

/**
 * Writes a query of any dialect in a small part of one of the parser's grammars. Every word that is no keyword of that
 * part is encoded, so syntax that no rewrite knows fails to parse, where the parser might have passed over it.
 */
final class ParserText {
    static final String SPAN_FUNCTION = "interval_of_text";

    /** Only named windows, which are written out at each use, can make a text so long. */
    private static final int MAX_LENGTH = 16 * Lexer.MAX_LENGTH;

    private static final Set<String> SYMBOLS = Words.setOf(", = == <> != < <= > >= <=> + - * / % || | & ^ ~ << >>");
    private static final Map<String, String> KEYWORDS = new HashMap<>(Words.SPARSENESS * Words.RESERVED.size());
    private static final Set<String> SET_WORDS = Words.setOf("union intersect except minus");
    private static final Search SET_OPERATOR = new Search(
            Rewrite.pattern("(?<!\\*)(?: (?:full|left|inner)(?: outer)?| outer)?"
                    + " (union|intersect|except|minus(?= select| all| distinct| \\())( all| distinct)?"
                    + "( by name(?: on <group>)?|(?: strict)? corresponding(?: by <group>)?)?"),
            2,
            (text, at) -> SET_WORDS.contains(text.get(at)));
    private static final Rewrites IN_SELECT = QueryRewrites.CLAUSES.then(ExpressionRewrites.ANYWHERE);

    static {
        Words.RESERVED.forEach(word -> KEYWORDS.put(word, " " + word.toUpperCase(Locale.ROOT)));
    }

    private final Groups groups;
    private final StringBuilder sql = new StringBuilder(512);
    private final Set<String> written = new HashSet<>();
    private final Depth depth = new Depth();

    private ParserText(Groups groups) {
        this.groups = groups;
    }

    /** Refuses if a subquery of the statement that the query was made from has been left out. */
    static String of(Text query, Text statement, Groups groups) {
        ParserText text = new ParserText(groups);
        text.query(query, new Windows(groups));
        if (!text.written.containsAll(groups.queriesIn(statement))) {
            throw new NotUnderstood("the SQL has a subquery in a clause that is not modelled");
        }
        return text.sql.toString();
    }

    /** UNION stands for any operator that compares rows, and INTERSECT for any that matches columns by name. */
    private void query(Text piped, Windows outer) {
        Text text = Pipes.nested(piped, groups);
        int start = 0;
        for (Search.Found found : SET_OPERATOR.in(text)) {
            select(text.part(start, found.from()), outer);
            MatchResult operator = found.match();
            boolean all = operator.group(1).equals("union") && " all".equals(operator.group(2));
            sql.append(operator.group(3) != null ? " INTERSECT DISTINCT" : all ? " UNION ALL" : " UNION");
            start = found.to();
        }
        select(text.part(start, text.size()), outer);
    }

    private void select(Text text, Windows outer) {
        if (text.has("connect") && text.written().contains(" connect by ")) {
            throw new NotUnderstood("the SQL has a CONNECT BY, which is not modelled");
        }
        Windows windows = text.find("select", 0) < text.size() - 1 ? new Windows(groups) : outer;
        Text plain = IN_SELECT.apply(windows.define(text), groups);
        write(QueryRewrites.columnNames(Suffixes.asCalls(plain, groups, windows), groups), windows);
    }

    private void write(Text text, Windows windows) {
        for (int at = 0; at < text.size(); at++) {
            String word = text.get(at);
            if (Groups.isGroup(word)) {
                group(word, Words.isName(text.get(at - 1)) ? text.get(at - 1) : "", windows);
            } else if (text.get(at + 1).startsWith("(") && Words.isName(word)) {
                sql.append(' ').append(word.startsWith(Marker.PREFIX) ? word : Tokens.encode(Tokens.path(word)));
            } else {
                spell(word);
            }
        }
    }

    private void group(String group, String function, Windows windows) {
        if (sql.length() > MAX_LENGTH) {
            throw new NotUnderstood("the SQL's named windows are too long to write out");
        }
        depth.enter();
        boolean isQuery = groups.isQuery(group);
        if (isQuery) {
            written.add(group);
        }
        Text text = groups.get(group);
        if (group.charAt(0) == Groups.CASE) {
            sql.append(" CASE");
            write(Suffixes.asCalls(ExpressionRewrites.ANYWHERE.apply(text, groups), groups, windows), windows);
            sql.append(" END");
        } else if (!function.isEmpty() && !isQuery) {
            sql.append('(');
            write(Suffixes.asCalls(ExpressionRewrites.arguments(function, text, groups), groups, windows), windows);
            sql.append(')');
        } else if (text.size() == 0) {
            sql.append(" NULL");
        } else {
            sql.append(function.isEmpty() ? " (" : "((");
            query(text, windows);
            sql.append(function.isEmpty() ? ")" : "))");
        }
        depth.leave();
    }

    private void spell(String word) {
        char first = word.charAt(0);
        if (first == '_' || (first >= 'a' && first <= 'z')) {
            String keyword = KEYWORDS.get(word);
            if (keyword == null) {
                sql.append(" " + Tokens.ENCODED);
            }
            sql.append(keyword == null ? word : keyword);
        } else if (word.equals(".*")) {
            sql.append(word);
        } else if (Character.isLetterOrDigit(first) || first == '\'' || SYMBOLS.contains(word)) {
            sql.append(' ').append(word);
        } else {
            throw NotUnderstood.unparsed();
        }
    }
}
