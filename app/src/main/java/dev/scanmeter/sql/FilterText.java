package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a condition as SQL for people to read. A part that the analysis does not keep is an ellipsis. */
final class FilterText {
    private static final int MAX_LISTED = 8;
    private static final Set<String> INFIX_WORDS = Set.of(
            "and",
            "or",
            "is",
            "is not",
            "like",
            "not like",
            "ilike",
            "not ilike",
            "is distinct from",
            "is not distinct from");
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "||");
    private static final Set<String> TYPED_LITERALS = Set.of("date", "datetime", "timestamp", "numeric", "decimal");
    private static final Set<String> KEYWORDS = Set.of("current_date", "current_timestamp", "localtimestamp");

    private final Bindings bindings;

    FilterText(Bindings bindings) {
        this.bindings = bindings;
    }

    String of(Expr expr) {
        if (expr instanceof Expr.Slot slot) {
            return literal(bindings.literal(slot.index()));
        }
        if (expr instanceof Expr.Constant constant) {
            // Text in the template itself is a keyword, such as a unit or a type.
            return constant.value() instanceof Value.Text word ? upper(word.text()) : literal(constant.value());
        }
        if (expr instanceof Expr.Name name) {
            return String.join(".", name.parts());
        }
        return expr instanceof Expr.Call call ? call(call.function(), call.operands()) : "(SELECT ...)";
    }

    private String call(String function, List<Expr> operands) {
        String word = upper(function);
        if (operands.size() > 1 && isInfix(function) && !function.equals("?")) {
            return operands.stream().map(each -> inside(function, each)).collect(Collectors.joining(" " + word + " "));
        }
        return switch (function) {
            case "?" -> operands.isEmpty() ? "..." : "...(" + list(operands) + ")";
            case "not" -> "NOT " + inside(function, operands.get(0));
            case "-", "+" -> function + inside(function, operands.get(0));
            case "in", "not in" ->
                of(operands.get(0)) + " " + word + " (" + list(operands.subList(1, operands.size())) + ")";
            case "between", "not between" ->
                of(operands.get(0)) + " " + word + " " + of(operands.get(1)) + " AND " + of(operands.get(2));
            case "cast" -> "CAST(" + of(operands.get(0)) + " AS " + of(operands.get(1)) + ")";
            case "interval", ParserText.SPAN_FUNCTION ->
                operands.stream().map(this::of).collect(Collectors.joining(" ", "INTERVAL ", ""));
            default -> function(function, operands);
        };
    }

    private String function(String function, List<Expr> operands) {
        if (function.equals("extract") && operands.size() == 2) {
            return "EXTRACT(" + of(operands.get(0)) + " FROM " + of(operands.get(1)) + ")";
        }
        if (TYPED_LITERALS.contains(function) && operands.size() == 1 && operands.get(0) instanceof Expr.Slot) {
            return upper(function) + " " + of(operands.get(0));
        }
        return upper(function) + (operands.isEmpty() && KEYWORDS.contains(function) ? "" : "(" + list(operands) + ")");
    }

    private String inside(String operator, Expr operand) {
        boolean needsParentheses = operand instanceof Expr.Call call
                && call.operands().size() > 1
                && (call.isCall("and")
                        || call.isCall("or")
                        || (ARITHMETIC.contains(operator) && ARITHMETIC.contains(call.function())));
        return needsParentheses ? "(" + of(operand) + ")" : of(operand);
    }

    private String list(List<Expr> items) {
        String first = items.stream().limit(MAX_LISTED).map(this::of).collect(Collectors.joining(", "));
        return items.size() > MAX_LISTED ? first + ", and " + (items.size() - MAX_LISTED) + " more" : first;
    }

    private static boolean isInfix(String function) {
        return INFIX_WORDS.contains(function) || function.matches("\\W+");
    }

    private static String literal(Value value) {
        return switch (value.kind()) {
            case NULL -> "NULL";
            case BOOLEAN, NUMBER -> upper(value.text());
            case DATE, TIMESTAMP, TEXT -> "'" + value.text().replace("'", "''") + "'";
        };
    }

    private static String upper(String word) {
        return word.toUpperCase(Locale.ROOT);
    }
}
