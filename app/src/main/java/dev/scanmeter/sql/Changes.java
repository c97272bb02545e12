package dev.scanmeter.sql;

import dev.scanmeter.model.QualifiedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes an UPDATE, a DELETE or a MERGE as the SELECT that reads what it does. */
final class Changes {
    private static final String TARGET = " (?<table>(?!set )<name>)(?:(?: as)? (?<alias>(?!set )<name>))?";
    private static final String WHERE = "(?<where> where .*)?";
    private static final Pattern DELETE =
            Rewrite.pattern(" delete(?: from)?" + TARGET + "(?: using(?<others>.*?))?" + WHERE);
    private static final Pattern UPDATE =
            Rewrite.pattern(" update" + TARGET + " set(?<values>.*?)(?:(?<! distinct) from(?<others>.*?))?" + WHERE);
    private static final Pattern MERGE = Rewrite.pattern(
            " merge(?: with schema evolution)?(?: into)?" + TARGET + " using(?<source>(?:(?! on ).)*+) on(?<on>.*)");
    private static final Pattern BRANCH = Rewrite.pattern(
            "(?<not> not)? matched(?: by target|(?<unsourced> by source))?(?: and(?<if>.*?))? then(?<action>.*)");
    private static final Pattern WHOLE_ROW =
            Rewrite.pattern(" (?:update set|update|insert(?: <group>)?) (?:\\*(?: except <group>)?|row|all by name)");
    private static final Pattern INSERT = Rewrite.pattern(" insert(?: <group>)? values (<group>)");
    private static final Pattern ASSIGNED = Rewrite.pattern("(^| ,) (?:<name>|<group>) =");

    private Changes() {}

    /** A change as a query, in which {@link Marker#TARGET} marks the table whose blocks are written again, if any. */
    static String asQuery(String statement, Groups groups) {
        if (statement.startsWith(" merge ")) {
            return merge(matched(MERGE, statement), groups);
        }
        boolean deletes = statement.startsWith(" delete ");
        Matcher parts = matched(deletes ? DELETE : UPDATE, statement);
        return " select" + (deletes ? " null" : assigned(parts.group("values"))) + " from" + target(parts)
                + prefixed(" ,", parts.group("others")) + prefixed("", parts.group("where"));
    }

    private static String merge(Matcher parts, Groups groups) {
        String[] clauses = parts.group("on").split(" when(?= )", -1);
        if (clauses.length == 1) {
            throw NotUnderstood.cutOff();
        }
        String source = parts.group("source");
        List<String> words = Text.words(source);
        String last = words.get(words.size() - 1);
        String alias = Groups.isGroup(last) ? words.get(Math.max(0, words.size() - 2)) : last;
        if (Groups.isGroup(alias)) {
            alias = Tokens.encode("merged rows");
            source += " as " + alias;
        }
        Branches branches = new Branches(alias, groups);
        for (int at = 1; at < clauses.length; at++) {
            branches.add(matched(BRANCH, clauses[at]));
        }
        String target = branches.matched.isEmpty() && branches.unsourced.isEmpty()
                ? " " + parts.group("table") + prefixed(" as ", parts.group("alias"))
                : target(parts);
        String from = " from" + target;
        if (clauses[0].equals(" false") && !branches.unsourced.isEmpty()) {
            // No row matches, so the only rows of the target that matter are those that a branch's condition picks.
            from = " from ( select *" + from + " where" + String.join(" or", branches.unsourced) + " ) as "
                    + alias(parts);
        }
        boolean onlyMatches = !branches.inserts && branches.unsourced.isEmpty();
        return " select null" + branches.items + from + branches.join() + source + " on" + clauses[0]
                + (onlyMatches ? " where" + String.join(" or", branches.matched) : "");
    }

    /** The WHEN clauses of a MERGE. */
    private static final class Branches {
        private final String source;
        private final Groups groups;
        private final StringBuilder items = new StringBuilder();
        private final List<String> matched = new ArrayList<>();
        private final List<String> unsourced = new ArrayList<>();
        private boolean inserts;

        Branches(String source, Groups groups) {
            this.source = source;
            this.groups = groups;
        }

        void add(Matcher branch) {
            String condition = branch.group("if") == null ? " true" : " (" + branch.group("if") + " )";
            if (branch.group("not") == null) {
                matched.add(condition);
            } else if (branch.group("unsourced") != null) {
                unsourced.add(condition);
            } else {
                inserts = true;
            }
            items.append(" ,").append(condition).append(" ,").append(values(branch.group("action")));
        }

        private String values(String action) {
            if (WHOLE_ROW.matcher(action).matches()) {
                return " " + source + ".*";
            }
            if (action.startsWith(" update set ")) {
                return assigned(action.substring(" update set".length()));
            }
            return action.equals(" delete")
                    ? " null"
                    : groups.text(matched(INSERT, action).group(1));
        }

        String join() {
            if (unsourced.isEmpty()) {
                return inserts ? " right join" : " join";
            }
            return inserts ? " full join" : " left join";
        }
    }

    private static String target(Matcher parts) {
        return " " + Marker.TARGET + " ( " + parts.group("table") + " ) as " + alias(parts);
    }

    private static String alias(Matcher parts) {
        return parts.group("alias") == null ? QualifiedNames.lastPart(parts.group("table")) : parts.group("alias");
    }

    private static String assigned(String assignments) {
        return ASSIGNED.matcher(assignments).replaceAll("$1");
    }

    private static String prefixed(String prefix, @Nullable String text) {
        return text == null ? "" : prefix + text;
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw NotUnderstood.unparsed();
        }
        return matcher;
    }
}
