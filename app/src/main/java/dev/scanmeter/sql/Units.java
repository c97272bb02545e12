package dev.scanmeter.sql;

import dev.scanmeter.model.Grain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the units of time that functions take as bare words from columns of the same names. */
final class Units {
    private static final Pattern TAKES_UNIT =
            Pattern.compile("(date|datetime|timestamp|time)_?(trunc|diff|add|part)|last_day");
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

    private static final Map<Expr, Expr> WEEKS =
            Map.of(Expr.call("week", word("sunday")), word("week"), Expr.call("week", word("monday")), word("isoweek"));

    private Units() {}

    private static Expr word(String word) {
        return new Expr.Name(List.of(word));
    }

    static boolean isKeyword(String word) {
        return Grain.named(word).isPresent() || OTHER_WORDS.contains(word);
    }

    /**
     * The operands with the unit as text. BigQuery puts it last. Snowflake and Databricks put it first, where
     * Snowflake has too many abbreviations to list.
     */
    static List<Expr> marked(String function, List<Expr> operands, Dialect dialect) {
        if (operands.size() < 2 || !TAKES_UNIT.matcher(function).matches()) {
            return operands;
        }
        int position = 0;
        if (dialect.isGoogleSql() && !(operands.get(0) instanceof Expr.Slot)) {
            position = function.endsWith("diff") ? operands.size() - 1 : 1;
        } else if (dialect != Dialect.SNOWFLAKE && !(dialect == Dialect.DATABRICKS && operands.size() == 3)) {
            return operands;
        }
        if (!(WEEKS.getOrDefault(operands.get(position), operands.get(position)) instanceof Expr.Name name)
                || name.parts().size() > 1) {
            return operands;
        }
        String word = name.parts().get(0);
        List<Expr> marked = new ArrayList<>(operands);
        if (Grain.named(word).isPresent() || (position == 0 && !function.equals("last_day"))) {
            marked.set(position, Expr.text(word));
        }
        return marked;
    }
}
