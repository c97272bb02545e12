package dev.scanmeter.cost;

import java.util.ArrayList;
import java.util.List;

/**
 * A query over tables {@code t0}, {@code t1}, ... with the columns of {@link RandomTable}. The same seeds give the same
 * query in each dialect. Every source has the columns d, ts, s, n and v, so any can stand in for any other.
 */
final class RandomQueries {
    private static final String ALL = "d, ts, s, n, v";

    private final Dice dice;
    private final Speaker speaker;
    private final RandomFilters filters;
    private final List<String> ctes = new ArrayList<>();
    private int tables;

    private RandomQueries(long shape, long literals, Speaker speaker) {
        this.dice = new Dice(shape);
        this.speaker = speaker;
        this.filters = new RandomFilters(dice, new Dice(literals), speaker);
    }

    /** Holds {@link Speaker#INVALID} if the dialect has no such query. */
    static String of(long shape, long literals, Speaker speaker) {
        return new RandomQueries(shape, literals, speaker).query();
    }

    private String query() {
        // Few filters leave many rows, and a wrong skip shows only in rows that reach the result.
        String body = "SELECT " + dice.pick("v", "v", "s, v", "ts, n", "d", ALL, "COUNT(*)", "SUM(v)") + " FROM "
                + source(dice.pick(List.of(0, 1, 1, 1, 1, 2, 2))) + " q WHERE " + filter(dice.below(3));
        return ctes.isEmpty() ? body : "WITH " + String.join(", ", ctes) + " " + body;
    }

    private String source(int depth) {
        if (depth == 0) {
            return dice.oneIn(5) ? nested(table()) : table();
        }
        String inner = source(depth - 1);
        String query = switch (dice.below(13)) {
            case 0 -> projection(inner);
            case 1 -> grouped(inner);
            case 2, 8 -> windowed(inner);
            case 3 -> "SELECT " + ALL + " FROM " + inner + " x ORDER BY " + ALL + dice.pick("", " LIMIT 15");
            case 4 -> setOperation(inner, source(depth - 1));
            case 5 -> withSubquery(inner, source(0));
            case 6 -> usedTwice(inner);
            case 7 -> using(inner, source(depth - 1));
            default -> join(inner, source(depth - 1));
        };
        return dice.oneIn(3) ? cte(query) : "(" + query + ")";
    }

    private String table() {
        return "t" + tables++;
    }

    private String cte(String query) {
        ctes.add("c" + ctes.size() + " AS (" + query + ")");
        return "c" + (ctes.size() - 1);
    }

    private String nested(String table) {
        String dot = speaker.say(".", ".", ".", Speaker.INVALID, ".");
        String unnest = speaker.say(
                ", UNNEST(x.items) AS u(i)",
                ", UNNEST(x.items) AS i",
                " CROSS JOIN UNNEST(x.items) AS u(i)",
                Speaker.INVALID,
                " LATERAL VIEW explode(x.items) u AS i");
        String fields = speaker.say("a.*", "a.*", Speaker.INVALID, Speaker.INVALID, "a.*");
        return dice.pick(
                        "(SELECT d, ts, a%2$sy AS s, a%2$sx AS n, v FROM %1$s)",
                        "(SELECT d, ts, s, b%2$sx AS n, v FROM (SELECT d, ts, s, v, a AS b FROM %1$s) x)",
                        "(SELECT d, ts, y AS s, n, x AS v FROM (SELECT d, ts, n, %4$s FROM %1$s) z)",
                        "(SELECT d, ts, s, i.k AS n, i.w AS v FROM %1$s x%3$s)",
                        "(SELECT d, ts, s, n, i.w AS v FROM (SELECT * FROM %1$s) x%3$s WHERE i.k > 1)")
                .formatted(table, dot, unnest, fields);
    }

    private String projection(String inner) {
        String items = dice.pick(
                "*",
                "DISTINCT " + ALL,
                "d, ts, s, v AS n, n AS v",
                filters.dayOf("ts") + " AS d, ts, LOWER(s) AS s, n + 1 AS n, COALESCE(v, 3) AS v",
                "d, ts, 'ab' AS s, n + v AS n, 2 AS v",
                speaker.say("* REPLACE (v AS n)", "* REPLACE (v AS n)", "d, ts, s, v AS n, v"));
        return "SELECT " + items + " FROM " + inner + " x WHERE " + filter(1);
    }

    private String grouped(String inner) {
        String keys = dice.pick("d, n", "1, 4", "ROLLUP (d, n)");
        String having =
                dice.pick("", " HAVING COUNT(*) > 1", " HAVING MAX(x.v) > 2", " HAVING " + filters.test("x.", "d"));
        // A LIKE on s is no test of a key.
        return "SELECT d, MAX(ts) AS ts, MIN(s) AS s, n, SUM(v) AS v FROM " + inner + " x GROUP BY " + keys
                + having.replace("x.s", "MIN(x.s)");
    }

    private String windowed(String inner) {
        String over = " OVER (" + dice.pick("", "PARTITION BY d ", "PARTITION BY n, s ", "PARTITION BY ts, d ")
                + "ORDER BY " + dice.pick("x.v", "x.n", "x.d") + ")";
        String qualify = speaker.say(" QUALIFY ", " QUALIFY ", Speaker.INVALID, " QUALIFY ") + "RANK()" + over + " < 4"
                + dice.pick("", " AND " + filters.filter(0, "x."));
        return dice.oneIn(2)
                ? "SELECT d, ts, s, n, " + dice.pick("RANK()", "SUM(x.v)") + over + " AS v FROM " + inner + " x"
                : "SELECT " + ALL + " FROM " + inner + " x" + qualify;
    }

    private String setOperation(String left, String right) {
        String operator = dice.pick("UNION", "EXCEPT", "INTERSECT") + speaker.say("", " DISTINCT", "");
        return "SELECT " + ALL + " FROM " + left + " x " + dice.pick("UNION ALL", operator) + " SELECT "
                + dice.pick(ALL, "d, ts, s, v, n") + " FROM " + right + " y"
                + dice.pick("", " WHERE " + filter(1));
    }

    private String withSubquery(String outer, String inner) {
        String from = " FROM " + inner + " y WHERE " + filters.filter(1, "y.", "y.", "x.");
        return dice.pick(
                        "SELECT " + ALL + " FROM %s x WHERE " + dice.pick("", "NOT ")
                                + "EXISTS (SELECT *%s AND y.v = x.n)",
                        "SELECT " + ALL + " FROM %s x WHERE n" + dice.pick("", " NOT") + " IN (SELECT y.v%s)",
                        "SELECT " + ALL + " FROM %s x WHERE d >= (SELECT MIN(y.d)%s)",
                        "SELECT d, ts, s, n, (SELECT COUNT(y.s)%2$s) AS v FROM %1$s x")
                .formatted(outer, from);
    }

    private String usedTwice(String inner) {
        String name = cte("SELECT * FROM " + inner + " x");
        return dice.oneIn(2) ? setOperation(name, name) : join(name, name);
    }

    private String using(String left, String right) {
        String shared = "(SELECT d AS day, ts, n, v FROM " + right + " y)";
        return "SELECT " + dice.pick("d", "day AS d") + ", r.ts, s, n, " + side() + "v FROM " + left + " l " + kind()
                + " " + shared + " r USING (n)" + dice.pick("", " WHERE " + filters.test("", "n"));
    }

    private String join(String left, String right) {
        String third = dice.oneIn(4)
                ? " " + kind() + " " + table() + " z ON z.n = " + side() + "n AND "
                        + filters.filter(0, "l.", "r.", "z.")
                : "";
        String unmatched = side() + dice.pick("d", "ts", "s", "n") + " IS NULL";
        String where =
                dice.pick(filters.filter(1, "l.", "r."), unmatched, unmatched + " OR " + filters.filter(0, "l.", "r."));
        return "SELECT " + side() + "d, " + side() + "ts, " + side() + "s, " + side() + "n, " + side() + "v FROM "
                + left + " l " + kind() + " " + right + " r ON l.v = r.v"
                + dice.pick("", " AND (" + filters.filter(1, "l.", "r.") + ")") + third
                + dice.pick("", " WHERE " + where, " WHERE " + where);
    }

    private String filter(int depth) {
        return filters.filter(depth, "");
    }

    private String kind() {
        return dice.pick("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");
    }

    private String side() {
        return dice.pick("l.", "r.");
    }
}
