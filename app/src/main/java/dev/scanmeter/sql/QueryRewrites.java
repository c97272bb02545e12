package dev.scanmeter.sql;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;

/** Spells every dialect's clauses of one SELECT in the one grammar that is parsed. */
final class QueryRewrites {
    private static final String STAR = "((?: select| distinct| ,) \\*|\\.\\*)";
    private static final String BEFORE_SOURCE = "(^| from| join| ,)";
    /** Not a word that is free to be a name, but after a source begins what follows it. */
    private static final String SAME_SOURCE =
            "(?!(?:left|right|full|inner|cross|natural|semi|anti|asof|lateral|pivot|unpivot|"
                    + "match_recognize|tablesample|distribute|sort|cluster) )";

    private static final String ALIAS = "(?:(?: as)? <name>(?: <group>)?)??";

    private static final List<Rewrite> SELECT_LIST = List.of(
            Rewrite.of("table", "^ table (<name>)", " select * from $1"),
            Rewrite.of(
                    "values",
                    "^ values(?= <value>(?![^ ]))(.*?)(?= order by| limit|$)",
                    " select * from " + Marker.ROWS + " ($1 )"),
            Rewrite.of("select", "^( from .*?)( select .*?)(?= where| group by| order by| limit|$)", "$2$1"),
            Rewrite.keywords("recursive", " with recursive"),
            Rewrite.of("materialized", " as(?: not)? materialized(?= \\()", " as"),
            Rewrite.of("all", " select all(?= (?!from |,))", " select"),
            Rewrite.of("struct value", " select( distinct)? as @", " select$1"),
            Rewrite.of("top", " select( distinct)? top <number>", " select$1 " + Marker.TOP + " ( ) ,"),
            Rewrite.of("ilike", STAR + " ilike <text>", "$1"),
            Rewrite.of("exclude", STAR + " exclude (<name>)", "$1 exclude ( $2 )"),
            Rewrite.of("exclude", STAR + " exclude", "$1 except"),
            Rewrite.of("rename", " rename (<name>)(?: as)? (<name>)", " rename ( $1 as $2 )"),
            // The old names stay, so that no column changes its position.
            Rewrite.of("rename", "(?<=[*\\d]) rename (<group>)", (match, groups) -> " ," + groups.text(match.group(1))),
            Rewrite.of("replace", STAR + "( except <group>)? replace", "$1$2 REPLACE"),
            Rewrite.of(",", " ,(?= from|$)", ""));

    private static final List<Rewrite> SOURCES = List.of(
            Rewrite.of(
                    "*",
                    " (from|join) (<name>(?<=_)) \\*",
                    (match, groups) -> " $1 $2" + Tokens.encode("*").substring(2)),
            Rewrite.of(
                    "of",
                    "(?: for)? (?:system_time|system time|system_version|version|timestamp) as of"
                            + "(?:(?: <number>| <text>)(?= <name>)|(?: " + SAME_SOURCE + "<plain>)++)",
                    ""),
            Rewrite.of(
                    "at before changes end",
                    " @ (<group>)",
                    (match, groups) -> groups.text(match.group(1))
                                    .matches(" (timestamp|offset|statement|stream|information) => .*")
                            ? ""
                            : "$0"),
            Rewrite.of(
                    "tablesample sample",
                    "( <name>| <group>) @(?: bernoulli| system| row| block)? <group>(?! as \\()(?: (?:repeatable|seed) <group>)?",
                    "$1"),
            Rewrite.of("offset", " with offset(?:(?: as)? " + SAME_SOURCE + "<name>)?(?! as \\(| \\()", ""),
            Rewrite.of("ordinality", " with ordinality", ""),
            Rewrite.of(
                    "lateral",
                    " lateral view(?: outer)? (<name> <group>)(?: " + SAME_SOURCE + "(<name>))?" + "(?:(?: as)? "
                            + SAME_SOURCE + "(<name>(?: , <name>)*+))?",
                    QueryRewrites::lateralView),
            Rewrite.of("lateral", BEFORE_SOURCE + " lateral(?= \\(| <name> \\()", "$1"),
            Rewrite.of("values", "( from| join) values (<value>(?: , <value>)*+)", "$1 " + Marker.ROWS + " ( $2 )"),
            // These make columns of any name from rows that they group or match, so all of their input counts.
            Rewrite.of(
                    "pivot unpivot match_recognize",
                    BEFORE_SOURCE + "( <name>(?: <group>)?| <group>)(" + ALIAS
                            + ")(?: @(?: (?:in|ex)clude nulls)? <group>)++",
                    "$1 " + Marker.ROWS + " ( ( select * from$2$3 ) )"),
            // The nearest row depends on all of the others, and no filter passes a LIMIT.
            Rewrite.of(
                    "asof",
                    " asof join (<name>|<group>)(?: as)? (<name>) match_condition (<group>)( on)?",
                    (match, groups) -> " left join ( select * from $1 limit 1 ) as $2 on " + Marker.OPAQUE + " $3"
                            + (match.group(4) == null ? "" : " and")),
            Rewrite.of("directed", "( inner| left| right| full| outer| cross| natural) directed join", "$1 join"),
            Rewrite.of(
                    "natural",
                    " natural((?: [a-z]++){0,2}? join(?: <name>(?: <group>)?| <group>)(?:(?: as)? " + SAME_SOURCE
                            + "<name>(?: <group>)?)?)",
                    "$1 on " + Marker.NATURAL + " ( )"),
            Rewrite.of("semi anti", "(?: left)? (@) join", " left $1 join"),
            Rewrite.keywords("join", "(?: inner| cross| left| right| full)?(?: outer| semi| anti)? join"));

    private static final List<Rewrite> LAST_CLAUSES = List.of(
            Rewrite.of("grouping", " grouping sets(?= \\()", " rollup"),
            Rewrite.of("rollup cube", " with @(?! as)", " , rollup ( )"),
            Rewrite.of("by", " group by (?:distinct|all(?= rollup| cube))", " group by"),
            Rewrite.of("sort", " distribute by((?: [^ ]++){1,200}?) sort by", " order by$1 ,"),
            Rewrite.of("sort distribute cluster", " @ by", " order by"),
            Rewrite.of("limit", " limit (?:all|null)", ""),
            Rewrite.of(
                    "limit offset fetch",
                    "(?: limit(?: (?!offset )<plain>)++(?: , <count>)?| offset (?!\\()<count>(?: rows?)?"
                            + "| fetch(?: first| next|(?= \\d))(?: <count>)?(?: rows?)?(?: only| with ties)?)++$",
                    " LIMIT 1"));

    private static final List<Rewrite> COLUMN_NAMES = List.of(Rewrite.of(
            "from JOIN", "( <name>| <group>)(?: as)? (<name>) (<group>)(?! as \\()", QueryRewrites::aliasWithColumns));

    private QueryRewrites() {}

    static String clauses(String text, Groups groups) {
        String rewritten = Rewrite.apply(SELECT_LIST, text, groups);
        return Rewrite.apply(LAST_CLAUSES, Rewrite.apply(SOURCES, rewritten, groups), groups);
    }

    /** Comes last, when no other phrase is left in which a name and parentheses follow an operand. */
    static String columnNames(String text, Groups groups) {
        return Rewrite.apply(COLUMN_NAMES, text, groups);
    }

    private static String lateralView(MatchResult match, Groups groups) {
        return " cross join " + Marker.ROWS + " ( $1 )" + (match.group(2) == null ? "" : " as $2")
                + (match.group(2) == null || match.group(3) == null ? "" : " ( $3 )");
    }

    private static String aliasWithColumns(MatchResult match, Groups groups) {
        List<String> names =
                Groups.words(" " + match.group(2) + groups.text(match.group(3)).replace(" ,", ""));
        if (!names.stream().allMatch(Words::isName)) {
            return "$0";
        }
        return "$1 as "
                + Tokens.encode(names.stream().map(Tokens::name).collect(Collectors.joining(Marker.COLUMN_SEPARATOR)));
    }
}
