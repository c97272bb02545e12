package dev.scanmeter.report;

import dev.scanmeter.model.Days;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Each profile's figures by the month, kept up by triggers, so that a question about whole months reads a thirtieth of
 * the rows. It has the columns of the daily table, with the month's first day as its day.
 */
final class MonthSums {
    static final String TABLE = "month_spend";
    private static final String MONTH = "unixepoch(%s.day * 86400, 'unixepoch', 'start of month') / 86400";

    private MonthSums() {}

    /** Rows of the daily table must be updated in place: one that is replaced fires no trigger for its old figures. */
    static String tables(List<String> figures) {
        String before = "WHERE day = " + MONTH.formatted("OLD") + " AND profile = OLD.profile";
        return """
                CREATE TABLE IF NOT EXISTS month_spend (day INTEGER, profile INTEGER, %s, PRIMARY KEY (day, profile)) WITHOUT ROWID;
                CREATE TRIGGER IF NOT EXISTS month_add AFTER INSERT ON spend BEGIN
                  INSERT INTO month_spend VALUES (%s, NEW.profile, %s) ON CONFLICT DO UPDATE SET %s; END;
                CREATE TRIGGER IF NOT EXISTS month_change AFTER UPDATE ON spend BEGIN UPDATE month_spend SET %s %6$s; END;
                CREATE TRIGGER IF NOT EXISTS month_remove AFTER DELETE ON spend BEGIN UPDATE month_spend SET %7$s %6$s;
                  DELETE FROM month_spend %6$s AND runs = 0 AND cost = 0; END;
                """.formatted(
                        each(figures, "%s INTEGER"),
                        MONTH.formatted("NEW"),
                        each(figures, "NEW.%s"),
                        each(figures, "%1$s = %1$s + excluded.%1$s"),
                        each(figures, "%1$s = %1$s - OLD.%1$s + NEW.%1$s"),
                        before,
                        each(figures, "%1$s = %1$s - OLD.%1$s"));
    }

    static boolean cover(Days days) {
        return days.first().getDayOfMonth() == 1
                && days.last().getDayOfMonth() == days.last().lengthOfMonth();
    }

    static String each(List<String> figures, String form) {
        return figures.stream().map(form::formatted).collect(Collectors.joining(", "));
    }
}
