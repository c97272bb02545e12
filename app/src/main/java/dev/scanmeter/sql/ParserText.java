package dev.scanmeter.sql;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes a query of any dialect in a small part of one of the parser's grammars. Every word that is no keyword of that
 * part is encoded, so syntax that no rewrite knows fails to parse, where the parser might have passed over it.
 */
final class ParserText {
    static final String SPAN_FUNCTION = "interval_of_text";

    /** Only named windows, which are written out at each use, can make a text so long. */
    private static final int MAX_LENGTH = 16 * Lexer.MAX_LENGTH;

    private static final Set<String> SYMBOLS =
            Set.of(", = == <> != < <= > >= <=> + - * / % || | & ^ ~ << >>".split(" ", 0));
    private static final Pattern SET_OPERATOR = Rewrite.pattern("(?<!\\*)(?: (?:full|left|inner)(?: outer)?| outer)?"
            + " (union|intersect|except|minus(?= select| all| distinct| \\())( all| distinct)?"
            + "( by name(?: on <group>)?|(?: strict)? corresponding(?: by <group>)?)?");

    private final Groups groups;
    private final StringBuilder sql = new StringBuilder();
    private final Set<String> written = new HashSet<>();
    private final Depth depth = new Depth();

    private ParserText(Groups groups) {
        this.groups = groups;
    }

    /** Refuses if a subquery of the statement that the query was made from has been left out. */
    static String of(String query, String statement, Groups groups) {
        ParserText text = new ParserText(groups);
        text.query(query, new Windows(groups));
        if (!text.written.containsAll(groups.queriesIn(statement))) {
            throw new NotUnderstood("the SQL has a subquery in a clause that is not modelled");
        }
        return text.sql.toString();
    }

    /** UNION stands for any operator that compares rows, and INTERSECT for any that matches columns by name. */
    private void query(String piped, Windows outer) {
        String text = Pipes.nested(piped, groups);
        Matcher operator = SET_OPERATOR.matcher(text);
        int start = 0;
        while (operator.find()) {
            select(text.substring(start, operator.start()), outer);
            boolean all = operator.group(1).equals("union") && " all".equals(operator.group(2));
            sql.append(operator.group(3) != null ? " INTERSECT DISTINCT" : all ? " UNION ALL" : " UNION");
            start = operator.end();
        }
        select(text.substring(start), outer);
    }

    private void select(String text, Windows outer) {
        if (text.contains(" connect by ")) {
            throw new NotUnderstood("the SQL has a CONNECT BY, which is not modelled");
        }
        Windows windows = text.contains(" select ") ? new Windows(groups) : outer;
        String plain = ExpressionRewrites.anywhere(QueryRewrites.clauses(windows.define(text), groups), groups);
        write(QueryRewrites.columnNames(Suffixes.asCalls(plain, groups, windows), groups), windows);
    }

    private void write(String text, Windows windows) {
        String previous = "";
        int start = sql.length();
        for (String word : Groups.words(text)) {
            if (word.startsWith("(") && Words.isName(previous)) {
                sql.setLength(start);
                sql.append(' ')
                        .append(previous.startsWith(Marker.PREFIX) ? previous : Tokens.encode(Tokens.path(previous)));
            }
            start = sql.length();
            if (Groups.isGroup(word)) {
                group(word, Words.isName(previous) ? previous : "", windows);
            } else {
                sql.append(word.equals(".*") ? word : " " + spelled(word));
            }
            previous = word;
        }
    }

    private void group(String group, String function, Windows windows) {
        if (sql.length() > MAX_LENGTH) {
            throw new NotUnderstood("the SQL's named windows are too long to write out");
        }
        depth.enter();
        written.add(group);
        String text = groups.text(group);
        if (group.charAt(0) == Groups.CASE) {
            sql.append(" CASE");
            write(Suffixes.asCalls(ExpressionRewrites.anywhere(text, groups), groups, windows), windows);
            sql.append(" END");
        } else if (!function.isEmpty() && !groups.isQuery(group)) {
            sql.append('(');
            write(Suffixes.asCalls(ExpressionRewrites.arguments(function, text, groups), groups, windows), windows);
            sql.append(')');
        } else if (text.isEmpty()) {
            sql.append(" NULL");
        } else {
            sql.append(function.isEmpty() ? " (" : "((");
            query(text, windows);
            sql.append(function.isEmpty() ? ")" : "))");
        }
        depth.leave();
    }

    private static String spelled(String word) {
        char first = word.charAt(0);
        if (Words.RESERVED.contains(word)) {
            return word.toUpperCase(Locale.ROOT);
        }
        if (first == '_' || (first >= 'a' && first <= 'z')) {
            return Tokens.ENCODED + word;
        }
        if (!Character.isLetterOrDigit(first) && first != '\'' && !SYMBOLS.contains(word)) {
            throw NotUnderstood.unparsed();
        }
        return word;
    }
}
