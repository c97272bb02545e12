package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the units of time that functions take as bare words from columns of the same names. */
final class Units {
    private static final Set<String> TAKES_UNIT = Stream.concat(
                    Stream.of("date", "datetime", "timestamp", "time")
                            .flatMap(type -> Stream.of(type, type + "_"))
                            .flatMap(type ->
                                    Stream.of("trunc", "diff", "add", "part").map(type::concat)),
                    Stream.of("last_day"))
            .collect(Collectors.toUnmodifiableSet());
    private static final Set<String> UNIT_FIRST = Set.of("dateadd", "datediff", "timestampadd", "timestampdiff");
    private static final Set<String> OTHER_WORDS = Set.of(
            "nanosecond",
            "isoyear",
            "dayofweek",
            "dayofyear",
            "dow",
            "doy",
            "epoch",
            "date",
            "time",
            "sunday",
            "monday",
            "tuesday",
            "wednesday",
            "thursday",
            "friday",
            "saturday",
            "nfc",
            "nfd",
            "nfkc",
            "nfkd");

    private static final Map<Grain, List<String>> ABBREVIATIONS = Map.of(
            Grain.YEAR, List.of("y", "yy", "yyy", "yyyy", "yr", "yrs"),
            Grain.QUARTER, List.of("q", "qtr", "qtrs"),
            Grain.MONTH, List.of("mm", "mon", "mons"),
            Grain.WEEK, List.of("w", "wk"),
            Grain.DAY, List.of("d", "dd"),
            Grain.HOUR, List.of("h", "hh", "hr", "hrs"),
            Grain.MINUTE, List.of("m", "mi", "min", "mins"),
            Grain.SECOND, List.of("s", "sec", "secs"),
            Grain.MILLISECOND, List.of("ms", "msec"),
            Grain.MICROSECOND, List.of("us", "usec"));

    private Units() {}

    /** By its name, or an abbreviation of Snowflake's or Databricks'. */
    static Optional<Grain> grain(String word) {
        return Grain.named(word)
                .or(() -> ABBREVIATIONS.entrySet().stream()
                        .filter(unit -> unit.getValue().contains(word.toLowerCase(Locale.ROOT)))
                        .map(Map.Entry::getKey)
                        .findFirst());
    }

    static boolean isKeyword(String word) {
        return Grain.named(word).isPresent() || OTHER_WORDS.contains(word);
    }

    /**
     * The operands with the unit as text. BigQuery puts it last. Snowflake and Databricks put it first, where
     * Snowflake has too many abbreviations to list.
     */
    static List<Expr> marked(String function, List<Expr> operands, Dialect dialect) {
        if (operands.size() < 2 || !TAKES_UNIT.contains(function)) {
            return operands;
        }
        int position = position(function, operands, dialect);
        Optional<String> unit = position < 0 ? Optional.empty() : word(operands.get(position));
        List<Expr> marked = new ArrayList<>(operands);
        unit.filter(word -> position == 0
                        || Grain.named(word).isPresent()
                        || word.equals("isoyear")
                        || word.startsWith("week("))
                .ifPresent(word -> marked.set(position, Expr.text(word)));
        return marked;
    }

    /** Negative if the function takes no bare unit in the dialect. */
    private static int position(String function, List<Expr> operands, Dialect dialect) {
        if (function.equals("last_day")) {
            return dialect.isGoogleSql() || dialect == Dialect.SNOWFLAKE ? 1 : -1;
        }
        if (dialect.isGoogleSql()) {
            if (operands.size() == 3 && UNIT_FIRST.contains(function)) {
                return 0;
            }
            boolean unitIsText = operands.get(0) instanceof Expr.Slot && dialect == Dialect.GENERIC;
            int last = function.endsWith("diff") ? operands.size() - 1 : 1;
            return unitIsText && last == 1 ? -1 : last;
        }
        return dialect == Dialect.SNOWFLAKE || (dialect == Dialect.DATABRICKS && operands.size() == 3) ? 0 : -1;
    }

    private static Optional<String> word(Expr expr) {
        if (expr.isCall("week") && expr.operands().size() == 1) {
            return word(expr.operands().get(0)).map(day -> "week(" + day + ")");
        }
        return expr instanceof Expr.Name name && name.parts().size() == 1
                ? Optional.of(name.parts().get(0))
                : Optional.empty();
    }
}
