package dev.scanmeter.cost;

import java.util.List;

/** Conditions on the columns d, ts, s, n and v. DuckDB is told the time of {@link Fixtures#NOW}. */
final class RandomFilters {
    private static final List<String> COLUMNS = List.of("d", "d", "ts", "ts", "s", "n", "n", "v");

    private final Dice dice;
    private final Dice literals;
    private final Speaker speaker;

    /** Something to test, and the column whose constants it can be compared with. */
    private record Operand(String text, String like) {}

    RandomFilters(Dice dice, Dice literals, Speaker speaker) {
        this.dice = dice;
        this.literals = literals;
        this.speaker = speaker;
    }

    String filter(int depth, String... owners) {
        if (depth > 0 && dice.oneIn(2)) {
            String both = filter(depth - 1, owners) + dice.pick(" AND ", " AND ", " OR ") + filter(depth - 1, owners);
            return dice.pick("%s", "(%s)", "(%s)", "NOT (%s)").formatted(both);
        }
        return dice.pick("", "", "", "NOT ") + test(dice.pick(owners), dice.pick(COLUMNS));
    }

    String test(String owner, String column) {
        Operand operand = dice.oneIn(3) ? function(owner + column, column) : new Operand(owner + column, column);
        String tested = operand.text();
        String like = operand.like();
        String comparison = dice.pick(" = ", " = ", " <> ", " != ", " < ", " <= ", " > ", " >= ");
        return switch (dice.below(10)) {
            case 0 -> tested + dice.pick(" IS NULL", " IS NOT NULL");
            case 1 -> tested + dice.pick(" IN (", " NOT IN (") + list(like) + ")";
            case 2 -> tested + dice.pick(" BETWEEN ", " NOT BETWEEN ") + constant(like) + " AND " + constant(like);
            case 3 -> constant(like) + comparison + tested;
            case 4 -> tested + dice.pick(" IS DISTINCT FROM ", " IS NOT DISTINCT FROM ") + constant(like);
            case 5 ->
                owner + "s" + dice.pick(" LIKE ", " NOT LIKE ")
                        + literals.pick("'a%'", "'ab%'", "'a_'", "'a%c'", "'%a'", "'b'", "'%'", "'B%'");
            default -> tested + comparison + constant(like);
        };
    }

    String truncated(String day, String unit) {
        return speaker.say("DATE_TRUNC('%2$s', %1$s)", "DATE_TRUNC(%1$s, %2$s)", "DATE_TRUNC('%2$s', %1$s)")
                .formatted(day, unit);
    }

    String dayOf(String time) {
        return dice.pick("CAST(%s AS DATE)", speaker.say("CAST(%s AS DATE)", "DATE(%s)"))
                .formatted(time);
    }

    private Operand function(String name, String column) {
        return switch (column) {
            case "d" ->
                dice.pick(List.of(
                        new Operand(truncated(name, dice.pick("MONTH", "YEAR", "QUARTER")), "d"),
                        new Operand(daysBefore(name, 1), "d"),
                        new Operand("COALESCE(" + name + ", " + constant("d") + ")", "d"),
                        new Operand("EXTRACT(" + dice.pick("MONTH", "DAY") + " FROM " + name + ")", "n")));
            case "ts" ->
                dice.pick(List.of(
                        new Operand(dayOf(name), "d"),
                        new Operand(truncated(dayOf(name), "MONTH"), "d"),
                        new Operand("EXTRACT(YEAR FROM " + name + ") - 2024", "n"),
                        new Operand(
                                truncated(name, dice.pick("HOUR", "DAY", "MONTH"))
                                        .replace("DATE_", speaker.say("DATE_", "TIMESTAMP_", "DATE_")),
                                "ts")));
            case "s" ->
                new Operand(
                        dice.pick("LOWER(%s)", "SUBSTR(%s, 1, 1)", "COALESCE(%s, 'b')")
                                .formatted(name),
                        "s");
            default ->
                new Operand(
                        dice.pick("%s + 1", "-%s", "ABS(%s)", "COALESCE(%s, 2)", "CASE WHEN %s > 2 THEN 1 ELSE 0 END")
                                .formatted(name),
                        "n");
        };
    }

    private String list(String like) {
        String one = constant(like);
        String more = ", " + constant(like);
        return one + more.repeat(literals.below(3));
    }

    private String constant(String like) {
        if (dice.oneIn(25)) {
            return "NULL";
        }
        String day = "DATE '" + literals.pick(RandomTable.DAYS) + "'";
        String time = "TIMESTAMP '" + literals.pick(RandomTable.DAYS) + " " + literals.pick(RandomTable.TIMES) + "'";
        String today = speaker.say("DATE '2026-03-10'", "CURRENT_DATE()", "CURRENT_DATE");
        String now = speaker.say("TIMESTAMP '2026-03-10 12:00:00'", "CURRENT_TIMESTAMP()", "CURRENT_TIMESTAMP");
        int number = literals.below(9);
        return switch (like) {
            case "d" -> dice.pick(day, day, daysBefore(dice.pick(day, today), number), truncated(today, "MONTH"));
            case "ts" -> dice.pick(time, time, hoursBefore(dice.pick(time, now), 12 * number));
            case "s" -> "'" + literals.pick(RandomTable.TEXTS) + "'";
            default ->
                dice.pick("%d", "%d", "%d", "%d.5", "-%d", "%d - 2 - 1", "1 + %d * 2")
                        .formatted(number);
        };
    }

    private String daysBefore(String day, int days) {
        return speaker.say(
                        "(%s - %d)",
                        dice.pick("DATE_SUB(%s, INTERVAL %d DAY)", "%s - %d"),
                        dice.pick("%s - INTERVAL '%d' DAY", "DATE_ADD('day', -%2$d, %1$s)"),
                        "DATEADD(day, -%2$d, %1$s)",
                        "DATE_SUB(%s, %d)")
                .formatted(day, days);
    }

    private String hoursBefore(String time, int hours) {
        return speaker.say(
                        "%s - INTERVAL %d HOUR",
                        "TIMESTAMP_SUB(%s, INTERVAL %d HOUR)",
                        "%s - INTERVAL '%d' HOUR",
                        "DATEADD(hour, -%2$d, %1$s)",
                        "%s - INTERVAL %d HOUR")
                .formatted(time, hours);
    }
}
