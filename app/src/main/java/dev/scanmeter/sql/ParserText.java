package dev.scanmeter.sql;

import java.util.List;
import java.util.Set;

/**
 * Writes a template as SQL for the parser. Each literal is written as the number of its slot, so the tree that comes
 * back cannot depend on any literal, and serves every query with that template.
 */
final class ParserText {
    /** A number under this is a position in a select list, and not a slot. */
    static final int FIRST_NUMBER_SLOT = 10_000;

    static final String SPAN_FUNCTION = "interval_of_text";

    private static final int MAX_NESTING = 250;
    private static final Set<String> TYPES =
            Set.of("date", "datetime", "timestamp", "numeric", "bignumeric", "decimal", "json");

    private ParserText() {}

    static String of(List<String> tokens) {
        requireWhole(tokens);
        StringBuilder text = new StringBuilder();
        int slot = 0;
        for (int at = 0; at < tokens.size(); at++) {
            String token = tokens.get(at);
            String previous = at == 0 ? "" : tokens.get(at - 1);
            String next = at + 1 == tokens.size() ? "" : tokens.get(at + 1);
            text.append(token.equals(".") || previous.equals(".") ? "" : " ");
            switch (token) {
                case Tokens.NUMBER -> text.append(FIRST_NUMBER_SLOT + slot++);
                case Tokens.SPAN -> text.append("('").append(slot++).append("')");
                case Tokens.TEXT -> text.append(TYPES.contains(previous) ? "('" + slot++ + "')" : "'" + slot++ + "'");
                case "interval" -> text.append(next.equals(Tokens.SPAN) ? SPAN_FUNCTION : token);
                default -> text.append(token);
            }
        }
        return text.toString();
    }

    private static void requireWhole(List<String> tokens) {
        if (tokens.contains(Tokens.TOO_LONG)) {
            throw new NotUnderstood("the SQL is longer than 1 MiB");
        }
        int depth = 0;
        for (String token : tokens) {
            depth += token.equals("(") ? 1 : 0;
            depth -= token.equals(")") ? 1 : 0;
            if (depth > MAX_NESTING) {
                throw NotUnderstood.tooDeep();
            }
        }
        if (depth > 0 || tokens.contains(Tokens.CUT_OFF)) {
            throw new NotUnderstood("the SQL is cut off");
        }
    }
}
