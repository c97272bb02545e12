package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The kinds of function around a column that some engine sees through. */
public enum Wrapper {
    DATE,
    CAST_TO_DATE,
    EXTRACT_DATE,
    YEAR,
    WIDENING_CAST,
    /** DATE_TRUNC and TIMESTAMP_TRUNC. */
    TRUNCATION,
    DATETIME_TRUNCATION,
    /** DATE_ADD, DATE_SUB, TIMESTAMP_ADD and TIMESTAMP_SUB. */
    SHIFT,
    /** DATE_DIFF, DATETIME_DIFF and TIMESTAMP_DIFF. */
    DIFFERENCE,
    /** FORMAT_TIMESTAMP to a day that sorts as text. */
    DAY_AS_TEXT,
    /** A date or other part taken in a named time zone. */
    IN_ZONE,
    RANGE_BUCKET,
    /** Whatever can be worked out for a single value. */
    ANY;

    private static final Set<String> DAY_FORMATS = Set.of("%F", "%Y-%m-%d", "%Y%m%d");

    /** The kind of a call whose one varying operand is at the position. */
    static Optional<Wrapper> of(Expr.Call call, int position, Constants constants) {
        List<Expr> operands = call.operands();
        int count = operands.size();
        return switch (call.function()) {
            case "date" -> (count == 1 ? DATE : IN_ZONE).when(position == 0 && count <= 2);
            case "at_timezone" -> IN_ZONE.when(position == 0);
            case "cast" ->
                CAST_TO_DATE
                        .when(operands.get(1).equals(Expr.text("date")))
                        .or(() ->
                                WIDENING_CAST.when(Key.widening(call, constants).isPresent()));
            case "year" -> YEAR.when(count == 1);
            case "extract" -> part(word(operands.get(0), constants));
            case "format_timestamp" ->
                (count == 2 ? DAY_AS_TEXT : IN_ZONE)
                        .when(position == 1 && DAY_FORMATS.contains(word(operands.get(0), constants)));
            default -> ofArithmetic(call.function(), position, count);
        };
    }

    private static Optional<Wrapper> ofArithmetic(String function, int position, int count) {
        return switch (function) {
            case "date_trunc", "timestamp_trunc" -> TRUNCATION.when(count >= 2 && position < 2);
            case "datetime_trunc" -> DATETIME_TRUNCATION.when(count == 2);
            case "date_add", "date_sub", "timestamp_add", "timestamp_sub" -> SHIFT.when(count == 2 && position == 0);
            case "date_diff", "datetime_diff", "timestamp_diff" -> DIFFERENCE.when(count == 3 && position < 2);
            case "range_bucket" -> RANGE_BUCKET.when(count == 2 && position == 0);
            default -> Optional.empty();
        };
    }

    private static Optional<Wrapper> part(String unit) {
        String name = unit.toLowerCase(Locale.ROOT);
        return YEAR.when(name.equals("year")).or(() -> EXTRACT_DATE.when(name.equals("date")));
    }

    private static String word(Expr expr, Constants constants) {
        return constants.evaluate(expr).map(Value::text).orElse("");
    }

    private Optional<Wrapper> when(boolean fits) {
        return fits ? Optional.of(this) : Optional.empty();
    }
}
