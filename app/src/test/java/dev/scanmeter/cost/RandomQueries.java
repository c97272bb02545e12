package dev.scanmeter.cost;

import java.util.List;
import java.util.Random;

/** Queries over tables {@code t0}, {@code t1}, ... that all give the columns p, c and v. Each table is used once. */
final class RandomQueries {
    private final Random random;
    private int tables;

    RandomQueries(Random random) {
        this.random = random;
    }

    int tables() {
        return tables;
    }

    String query() {
        return "SELECT " + pick("v", "p", "c, v", "*", "COUNT(*)") + " FROM " + source(2) + " q WHERE " + filter("", 2);
    }

    private String source(int depth) {
        if (depth == 0) {
            return "t" + tables++;
        }
        String inner = source(depth - 1);
        return switch (random.nextInt(9)) {
            case 0 -> inner;
            case 1 -> "(SELECT c AS p, p AS c, v FROM " + inner + " x WHERE " + filter("", 1) + ")";
            case 2 -> "(SELECT p, c, SUM(v) AS v FROM " + inner + " x GROUP BY 1, c HAVING " + key("") + " > 1)";
            case 3 -> "(SELECT MAX(p) AS p, c, COUNT(*) AS v FROM " + inner + " x GROUP BY c)";
            case 4 -> "(SELECT p, c, SUM(v) OVER (PARTITION BY " + key("") + ") AS v FROM " + inner + " x)";
            case 5 -> "(SELECT * FROM " + inner + " x ORDER BY v, c, p LIMIT 9)";
            case 6 ->
                "(SELECT * FROM " + inner + " x " + pick("UNION ALL", "UNION", "EXCEPT", "INTERSECT")
                        + " SELECT * FROM " + source(depth - 1) + " y)";
            default -> join(inner, source(depth - 1));
        };
    }

    private String join(String left, String right) {
        return "(SELECT " + side() + "p, " + side() + "c, " + side() + "v FROM " + left + " a "
                + pick("JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN") + " " + right + " b ON a.v = b.v AND ("
                + filter(side(), 1) + ") WHERE " + filter(side(), 0) + pick(" AND ", " OR ") + filter(side(), 1) + ")";
    }

    private String filter(String owner, int depth) {
        if (depth > 0 && random.nextBoolean()) {
            String both = filter(owner, depth - 1) + pick(" AND ", " OR ") + filter(owner, depth - 1);
            return pick("%s", "(%s)", "NOT (%s)").formatted(both);
        }
        String column = pick("", "", "", "NOT ") + (random.nextInt(5) == 0 ? owner + "v" : key(owner));
        return switch (random.nextInt(6)) {
            case 0 -> column + pick(" IS NULL", " IS NOT NULL");
            case 1 -> column + pick(" IN (", " NOT IN (") + constant() + ", " + constant() + ")";
            case 2 -> column + pick(" BETWEEN ", " NOT BETWEEN ") + constant() + " AND " + constant();
            default -> column + pick(" = ", " <> ", " != ", " < ", " <= ", " > ", " >= ") + constant();
        };
    }

    private String constant() {
        return pick("0", "1", "2", "3", "4", "5", "2.5", "-1", "5 - 2 - 1", "1 + 1 * 2", "NULL");
    }

    private String key(String owner) {
        return owner + pick("p", "c");
    }

    private String side() {
        return pick("a.", "b.");
    }

    private String pick(String... choices) {
        return List.of(choices).get(random.nextInt(choices.length));
    }
}
