package dev.scanmeter.sql;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a query in pipe syntax, or one that is only a FROM clause, as nested SELECTs. */
final class Pipes {
    private static final String PIPE = " | >";
    private static final Pattern STEP =
            Rewrite.pattern(" (select|extend|drop|set|aggregate|distinct|order|limit|as|union|intersect|except)(.*)");
    private static final Pattern JOIN = Rewrite.pattern("(?: inner| cross| left| right| full)?(?: outer)? join .*");
    private static final Pattern KEYS = Rewrite.pattern("(.*?) group(?: and order)? by(.*)");

    private final Groups groups;
    private String from;
    /** Held back, so that the next step still sees the tables' aliases. */
    private String where = "";

    private Pipes(Groups groups, String from) {
        this.groups = groups;
        this.from = from;
    }

    static Text nested(Text query, Groups groups) {
        if (!query.has("|") && !query.is(0, "from")) {
            return query;
        }
        String text = query.written();
        if (!text.contains(PIPE) && (!text.startsWith(" from ") || text.contains(" select "))) {
            return query;
        }
        String[] steps = text.split(Pattern.quote(PIPE), -1);
        int from = steps[0].contains(" select ") ? -1 : steps[0].indexOf(" from ");
        Pipes pipes =
                new Pipes(groups, from < 0 ? " (" + steps[0] + " )" : steps[0].substring(from + " from".length()));
        for (int at = 1; at < steps.length; at++) {
            if (at > Depth.LIMIT) {
                throw NotUnderstood.tooDeep();
            }
            pipes.add(steps[at]);
        }
        return groups.fold(steps[0].substring(0, Math.max(from, 0)) + pipes.select(" *"));
    }

    private void add(String step) {
        if (step.startsWith(" where ")) {
            where += (where.isEmpty() ? " where (" : " and (") + step.substring(" where".length()) + " )";
        } else if (JOIN.matcher(step).matches()) {
            if (!where.isEmpty()) {
                nest(select(" *"));
            }
            from += step;
        } else {
            Matcher parts = STEP.matcher(step);
            if (!parts.matches()) {
                throw new NotUnderstood("the SQL has a pipe operator that is not modelled");
            }
            nest(query(parts.group(1), parts.group(2)));
            from += parts.group(1).equals("as") ? step : "";
        }
    }

    private String query(String operator, String rest) {
        return switch (operator) {
            case "select" -> select(rest);
            case "extend" -> select(" * ," + rest);
            case "drop" -> select(" * except (" + rest + " )");
            case "set" ->
                select(" * replace (" + rest.replaceAll("(^| ,) (\\w++) =([^,]*)(?= ,|$)", "$1$3 as $2") + " )");
            case "aggregate" -> aggregate(rest.replaceAll(" (?:asc|desc)(?= |$)", ""));
            case "distinct" -> select(" distinct *" + rest);
            case "as" -> select(" *");
            case "order", "limit" -> select(" *") + " " + operator + rest;
            default -> {
                String joint = " " + operator + rest.substring(0, Math.max(0, rest.indexOf(" (")));
                yield select(" *") + " " + operator + rest.replace(" ,", joint);
            }
        };
    }

    private String aggregate(String rest) {
        Matcher parts = KEYS.matcher(rest);
        return parts.matches()
                ? select(parts.group(2) + " ," + parts.group(1)) + " group by"
                        + parts.group(2).replaceAll(" as \\w++", "")
                : select(rest);
    }

    private String select(String items) {
        return " select" + items + " from" + from + where;
    }

    private void nest(String query) {
        from = groups.fold(" (" + query + " )").written();
        where = "";
    }
}
