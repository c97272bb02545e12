package dev.scanmeter.sql;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;

/** Spells every dialect's clauses of one SELECT in the one grammar that is parsed. */
final class QueryRewrites {
    private static final String STAR = "((?: select| distinct| ,) \\*| [^ ]*\\.\\*)";
    private static final String BEFORE_SOURCE = "(^| from| join| ,)";
    /** Not a word that is free to be a name, but after a source begins what follows it. */
    private static final String SAME_SOURCE =
            "(?!(?:left|right|full|inner|cross|natural|semi|anti|asof|lateral|pivot|unpivot|"
                    + "match_recognize|tablesample|distribute|sort|cluster) )";

    private static final String ALIAS = "(?:(?: as)? <name>(?: <group>)?)??";

    private static final Rewrites SELECT_LIST = Rewrites.of(
            Rewrite.of("table", "^ table (<name>)", " select * from $1").where(-1, ""),
            Rewrite.of(
                    "values",
                    "^ values(?= <value>(?![^ ]))(.*?)(?= order by| limit|$)",
                    " select * from " + Marker.ROWS + " ($1 )"),
            Rewrite.of("from", "^( from .*?)( select .*?)(?= where| group by| order by| limit|$)", "$2$1")
                    .where(-1, ""),
            Rewrite.keywords("recursive", " with recursive"),
            Rewrite.of("materialized", " as(?: not)? materialized(?= \\()", " as"),
            Rewrite.of("all", " select all(?= (?!from |,))", " select").lead(1).where(-1, "select"),
            Rewrite.of("struct value", " select( distinct)? as @", " select$1")
                    .lead(3)
                    .where(-1, "as"),
            Rewrite.of("top", " select( distinct)? top <number>", " select$1 " + Marker.TOP + " ( ) ,"),
            Rewrite.of("ilike", STAR + " ilike <text>", "$1").lead(2),
            Rewrite.of("exclude", STAR + " exclude (<name>)", "$1 exclude ( $2 )"),
            Rewrite.of("exclude", STAR + " exclude", "$1 except"),
            Rewrite.of("rename", " rename (<name>)(?: as)? (<name>)", " rename ( $1 as $2 )"),
            // The old names stay, so that no column changes its position.
            Rewrite.of("rename", "(?<=[*\\d]) rename (<group>)", (match, groups) -> " ," + groups.text(match.group(1))),
            Rewrite.of("replace", STAR + "( except <group>)? replace", "$1$2 REPLACE")
                    .lead(4),
            Rewrite.of(",", " @(?= from|$)", "")
                    .where((text, at) ->
                            at == text.size() - 1 || text.get(at + 1).startsWith("from")));

    private static final Rewrites SOURCES = Rewrites.of(
            Rewrite.of(
                            "*",
                            " (from|join) (<name>(?<=_)) \\*",
                            (match, groups) -> " $1 $2" + Tokens.encode("*").substring(2))
                    .lead(2)
                    .where(-2, "from", "join"),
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
            Rewrite.of("offset", " with offset(?:(?: as)? " + SAME_SOURCE + "<name>)?(?! as \\(| \\()", "")
                    .lead(1),
            Rewrite.of("ordinality", " with ordinality", ""),
            Rewrite.of(
                    "lateral",
                    " lateral view(?: outer)? (<name> <group>)(?: " + SAME_SOURCE + "(<name>))?" + "(?:(?: as)? "
                            + SAME_SOURCE + "(<name>(?: , <name>)*+))?",
                    QueryRewrites::lateralView),
            Rewrite.of("lateral", BEFORE_SOURCE + " lateral(?= \\(| <name> \\()", "$1")
                    .lead(1),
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
            Rewrite.keywords("join", "(?: inner| cross| left| right| full)?(?: outer| semi| anti)? join")
                    .lead(2));

    private static final Rewrites LAST_CLAUSES = Rewrites.of(
            Rewrite.of("grouping", " grouping sets(?= \\()", " rollup"),
            Rewrite.of("rollup cube", " with @(?! as)", " , rollup ( )"),
            Rewrite.of("by", " group by (?:distinct|all(?= rollup| cube))", " group by")
                    .lead(1)
                    .where(1, "distinct", "all"),
            Rewrite.of("sort", " distribute by((?: [^ ]++){1,200}?) sort by", " order by$1 ,"),
            Rewrite.of("sort distribute cluster", " @ by", " order by"),
            Rewrite.of("limit", " @ (?:all|null)", "").where(1, "all", "null"),
            Rewrite.of(
                            "limit offset fetch",
                            "(?: limit(?: (?!offset )<plain>)++(?: , <count>)?| offset (?!\\()<count>(?: rows?)?"
                                    + "| fetch(?: first| next|(?= \\d))(?: <count>)?(?: rows?)?(?: only| with ties)?)++$",
                            " LIMIT 1")
                    .lead(0));

    static final Rewrites CLAUSES = SELECT_LIST.then(SOURCES).then(LAST_CLAUSES);

    private static final Rewrite COLUMN_NAMES = Rewrite.of(
            new Search(
                    Rewrite.pattern("( <name>| <group>)(?: as)? (<name>) (<group>)(?! as \\()"),
                    3,
                    QueryRewrites::mayListColumns),
            QueryRewrites::aliasWithColumns);

    private QueryRewrites() {}

    /** Comes last, when no other phrase is left in which a name and parentheses follow an operand. */
    static Text columnNames(Text text, Groups groups) {
        return text.has("from") || text.has("JOIN") ? COLUMN_NAMES.apply(text, groups) : text;
    }

    private static boolean mayListColumns(Text text, int at) {
        if (!Groups.isGroup(text.get(at)) || !Words.isName(text.get(at - 1))) {
            return false;
        }
        String source = text.get(at - 2);
        return source.equals("as") || Groups.isGroup(source) || Words.isName(source);
    }

    private static String lateralView(MatchResult match, Groups groups) {
        return " cross join " + Marker.ROWS + " ( $1 )" + (match.group(2) == null ? "" : " as $2")
                + (match.group(2) == null || match.group(3) == null ? "" : " ( $3 )");
    }

    private static String aliasWithColumns(MatchResult match, Groups groups) {
        List<String> names =
                Text.words(" " + match.group(2) + groups.text(match.group(3)).replace(" ,", ""));
        if (!names.stream().allMatch(Words::isName)) {
            return "$0";
        }
        return "$1 as "
                + Tokens.encode(names.stream().map(Tokens::name).collect(Collectors.joining(Marker.COLUMN_SEPARATOR)));
    }
}
