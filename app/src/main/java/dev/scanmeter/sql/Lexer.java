package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Makes a {@link Fingerprint} in one pass. Patterns are stored, so they rest on this and not on a parser's version. */
final class Lexer {
    static final int MAX_LENGTH = 1 << 20;

    private static final int SAMPLE_OF_LONG_TEXT = 4096;
    private static final String[] OPERATORS = "<=> ->> <= >= <> != == || :: => -> << >>".split(" ", 0);
    private static final String[] AFTER_BY_LIST =
            "select from where having qualify limit offset union rows range".split(" ", 0);
    private static final String[] BEFORE_TABLE =
            "from join into insert update delete merge using table view".split(" ", 0);
    private static final Set<String> STRING_PREFIXES = Set.of("r", "b", "rb", "br", "n", "x");

    private final String sql;
    private final boolean tooLong;
    private final Dialect dialect;
    private final TemplateWriter template = new TemplateWriter();
    private final List<Value> literals = new ArrayList<>();
    private int at;
    private boolean cutOff;
    private int depth;
    /** The depth of parentheses of the GROUP BY or ORDER BY list that is being read. */
    private int byDepth = Integer.MIN_VALUE;

    Lexer(String sql, Dialect dialect) {
        this.tooLong = sql.length() > MAX_LENGTH;
        this.sql = tooLong ? sql.substring(0, SAMPLE_OF_LONG_TEXT) : sql;
        this.dialect = dialect;
    }

    Fingerprint read() {
        template.reserve(sql.length() + sql.length() / 4 + 16);
        while (at < sql.length()) {
            char first = sql.charAt(at);
            if (isSpace(first)) {
                at++;
            } else if (!skipComment(first)) {
                token(first);
            }
        }
        if (tooLong) {
            template.add(Tokens.TOO_LONG);
        }
        return new Fingerprint(template.since(0), literals);
    }

    List<Token> tokens() {
        List<Token> tokens = new ArrayList<>();
        while (at < sql.length()) {
            int start = at;
            char first = sql.charAt(at);
            int written = template.length();
            if (isSpace(first)) {
                at++;
            } else if (!skipComment(first)) {
                token(first);
                tokens.add(placed(start, template.since(written)));
            }
            if (tooLong || cutOff) {
                return List.of();
            }
        }
        return tokens;
    }

    /** The token that has just been read, given what it has added to the template. */
    private Token placed(int start, String added) {
        String last = template.last();
        String written = sql.substring(start, at);
        if (last.equals(Tokens.TEXT) || last.equals(Tokens.SPAN)) {
            return new Token(Token.Kind.TEXT, literals.get(literals.size() - 1).text(), start, at);
        }
        if (last.startsWith(Tokens.ENCODED)) {
            return "?@:".indexOf(written.charAt(0)) >= 0
                    ? new Token(Token.Kind.PARAMETER, written, start, at)
                    : new Token(Token.Kind.NAME, Tokens.path(added.replace(" ", "")), start, at);
        }
        if (last.equals(Tokens.NUMBER) || isDigit(written.charAt(0))) {
            return new Token(Token.Kind.NUMBER, written, start, at);
        }
        return new Token(isWordPart(written.charAt(0)) ? Token.Kind.WORD : Token.Kind.SYMBOL, last, start, at);
    }

    private static boolean isSpace(char letter) {
        return letter <= ' ' || letter == '\uFEFF' || (letter > 127 && Character.isSpaceChar(letter));
    }

    /** Passes over quoted text as {@link #read} does, but makes no tokens of the rest. */
    List<String> comments() {
        List<String> comments = new ArrayList<>();
        int last = Math.max(lastIndexOf("--"), lastIndexOf("/*"));
        last = Math.max(last, dialect.isGoogleSql() ? lastIndexOf("#") : lastIndexOf("//"));
        while (at <= last) {
            int start = at;
            char first = sql.charAt(at);
            if (skipComment(first)) {
                comments.add(sql.substring(start, at));
            } else if (first == '\'' || first == '"' || first == '`' || (first == '$' && peek(1) == '$')) {
                token(first);
            } else {
                do {
                    at++;
                } while (isWordPart(first) && isWordPart(peek(0)));
            }
        }
        return comments;
    }

    /** Searching forwards is several times faster than {@link String#lastIndexOf}. */
    private int lastIndexOf(String sign) {
        int last = -1;
        for (int found = sql.indexOf(sign.charAt(0)); found >= 0; found = sql.indexOf(sign.charAt(0), found + 1)) {
            last = sql.startsWith(sign, found) ? found : last;
        }
        return last;
    }

    private boolean skipComment(char first) {
        if (first == '/' && peek(1) == '*') {
            at += 2;
            skipPast("*/");
            return true;
        }
        boolean toEndOfLine = (first == '-' && peek(1) == '-')
                || (first == '#' && dialect.isGoogleSql())
                || (first == '/' && peek(1) == '/' && dialect == Dialect.SNOWFLAKE);
        if (toEndOfLine) {
            at = nextOf('\n', '\r');
        }
        return toEndOfLine;
    }

    /** Where the next of either is, or else the end. */
    private int nextOf(char one, char other) {
        int found = at;
        while (found < sql.length() && sql.charAt(found) != one && sql.charAt(found) != other) {
            found++;
        }
        return found;
    }

    private void token(char first) {
        if (startsNumber(first)) {
            number();
        } else if (first == '$' && peek(1) == '$') {
            at += 2;
            int start = at;
            text(skipPast("$$") ? sql.substring(start, at - 2) : "");
        } else if (isWordPart(first)) {
            word();
        } else if (first == '\'') {
            text(quoted(dialect.hasBackslashEscapes()));
        } else if (first == '`' || (first == '"' && dialect.doubleQuotesNames())) {
            name(quoted(false));
        } else if (first == '"') {
            doubleQuoted(quoted(true));
        } else {
            symbol(first);
        }
    }

    private boolean startsNumber(char first) {
        if (first == '.') {
            return isDigit(peek(1)) && (at == 0 || " \t\r\n(,=<>+-*/".indexOf(peek(-1)) >= 0);
        }
        return isDigit(first) && !template.lastIs('.');
    }

    private void number() {
        int start = at;
        while (isWordPart(peek(0)) || peek(0) == '.' || isSignOfExponent()) {
            at++;
        }
        String digits = sql.substring(start, at);
        boolean ordinal = depth == byDepth
                && (template.lastIs("by") || template.lastIs(','))
                && digits.length() < 5
                && allWithin(digits, '0', '9');
        if (ordinal) {
            template.add(digits);
        } else {
            literals.add(numeric(digits));
            template.add(Tokens.NUMBER);
        }
    }

    /** A spelling that is not decimal, such as 0x1F, stays text, and so compares with no number. */
    private static Value numeric(String digits) {
        if (digits.length() < 18 && allWithin(digits, '0', '9')) {
            return Value.of(Long.parseLong(digits));
        }
        return Value.Kind.NUMBER.parse(digits).orElseGet(() -> new Value.Text(digits));
    }

    private boolean isSignOfExponent() {
        return (peek(0) == '-' || peek(0) == '+') && (peek(-1) == 'e' || peek(-1) == 'E') && isDigit(peek(1));
    }

    private void word() {
        int start = at;
        at = template.addPlainWord(sql, start);
        if (at == start) {
            unusualWord();
        } else {
            followByList();
        }
    }

    private void unusualWord() {
        String word = letters();
        if ((peek(0) == '\'' || peek(0) == '"') && STRING_PREFIXES.contains(word)) {
            text(quoted(dialect.hasBackslashEscapes(), word.contains("r")));
        } else if (dialect.isGoogleSql() && template.lastIsAny(BEFORE_TABLE) && dashesLeadToDot()) {
            int dot = sql.indexOf('.', at);
            name(word + sql.substring(at, dot));
            at = dot;
        } else if (template.lastIs('.') || !allWithin(word, '$', 'z')) {
            name(word);
        } else {
            template.add(word);
            followByList();
        }
    }

    private void followByList() {
        if (template.lastIs("by")) {
            byDepth = depth;
        } else if (depth == byDepth && template.lastIsAny(AFTER_BY_LIST)) {
            byDepth = Integer.MIN_VALUE;
        }
    }

    private boolean dashesLeadToDot() {
        int ahead = 0;
        while (isWordPart(peek(ahead)) || (peek(ahead) == '-' && isWordPart(peek(ahead + 1)))) {
            ahead++;
        }
        return ahead > 0 && peek(ahead) == '.';
    }

    private String letters() {
        int start = at;
        while (isWordPart(peek(0))) {
            at++;
        }
        return sql.substring(start, at).toLowerCase(Locale.ROOT);
    }

    private void name(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        int start = 0;
        for (int dot = lower.indexOf('.'); dialect.isGoogleSql() && dot >= 0; dot = lower.indexOf('.', start)) {
            template.add(Tokens.encode(lower.substring(start, dot)));
            template.add('.');
            start = dot + 1;
        }
        template.add(Tokens.encode(lower.substring(start)));
    }

    private void doubleQuoted(String content) {
        if (dialect != Dialect.GENERIC) {
            text(content);
        } else if (peek(0) == '.' || template.lastIs('.') || template.lastIs("from") || template.lastIs("join")) {
            name(content);
        } else if (!content.isEmpty() && (Character.isLetter(content.charAt(0)) || content.charAt(0) == '_')) {
            template.add(Tokens.encode(Tokens.NAME_OR_TEXT + content));
        } else {
            text(content);
        }
    }

    private void text(String content) {
        literals.add(new Value.Text(content));
        boolean span = template.lastIs("interval") && content.chars().anyMatch(Character::isLetter);
        template.add(span ? Tokens.SPAN : Tokens.TEXT);
    }

    private String quoted(boolean escapes) {
        return quoted(escapes, false);
    }

    /** Escapes other than those of a quote or a backslash are kept as written. */
    private String quoted(boolean escapes, boolean raw) {
        char quote = peek(0);
        int width = dialect.isGoogleSql() && peek(1) == quote && peek(2) == quote ? 3 : 1;
        at += width;
        int start = at;
        at = nextOf(quote, '\\');
        if (width == 1 && peek(0) == quote && peek(1) != quote) {
            return sql.substring(start, at++);
        }
        StringBuilder content = new StringBuilder().append(sql, start, at);
        while (at < sql.length()) {
            char next = peek(0);
            if (isEscape(escapes, quote, width)) {
                content.append(raw ? "\\" : "").append(peek(1));
                at += 2;
            } else if (next == quote && sql.regionMatches(at, sql, start - width, width)) {
                at += width;
                return content.toString();
            } else {
                content.append(next);
                at++;
            }
        }
        endCutOff();
        return "";
    }

    private boolean isEscape(boolean backslashes, char quote, int width) {
        if (peek(0) == '\\') {
            return backslashes && "\\'\"".indexOf(peek(1)) >= 0;
        }
        return width == 1 && peek(0) == quote && peek(1) == quote;
    }

    /** Whether the end is there. */
    private boolean skipPast(String end) {
        int found = sql.indexOf(end, at);
        if (found < 0) {
            endCutOff();
        } else {
            at = found + end.length();
        }
        return found >= 0;
    }

    private void endCutOff() {
        at = sql.length();
        cutOff = true;
        template.add(Tokens.CUT_OFF);
    }

    private void symbol(char first) {
        char second = peek(1);
        if ((second >= ':' && second <= '>') || second == '|') {
            for (String operator : OPERATORS) {
                if (operator.charAt(0) == first && sql.startsWith(operator, at)) {
                    at += operator.length();
                    template.add(operator);
                    return;
                }
            }
        }
        at++;
        character(first);
    }

    private void character(char first) {
        if (first == ':' && (template.lastIs(Tokens.TEXT) || peek(0) == '=')) {
            template.add(':');
        } else if (first == ':' && dialect.hasColonPaths() && at > 1 && peek(-2) > ' ' && peek(0) != '\'') {
            template.add('.');
        } else if (first == '?' || first == '@' || (first == ':' && isWordPart(peek(0)))) {
            at += peek(0) == '@' ? 1 : 0;
            template.add(Tokens.encode(Tokens.PARAMETER + letters()));
        } else {
            nest(first);
            template.add(first);
        }
    }

    private void nest(char symbol) {
        if (symbol == '(') {
            depth++;
        } else if (symbol == ')' && --depth < byDepth) {
            byDepth = Integer.MIN_VALUE;
        }
    }

    private char peek(int ahead) {
        return at + ahead < sql.length() ? sql.charAt(at + ahead) : '\0';
    }

    private static boolean allWithin(String text, char first, char last) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < first || text.charAt(at) > last) {
                return false;
            }
        }
        return true;
    }

    private static boolean isDigit(char letter) {
        return letter >= '0' && letter <= '9';
    }

    private static boolean isWordPart(char letter) {
        return TemplateWriter.isPlain(letter) || letter == '$' || (letter > 127 && Character.isLetterOrDigit(letter));
    }
}
