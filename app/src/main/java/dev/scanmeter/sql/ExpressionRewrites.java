package dev.scanmeter.sql;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;

/** Spells every dialect's literals, operators and calls as plain calls and the operators that the parser knows. */
final class ExpressionRewrites {
    private static final String UNIT = "(year|quarter|month|week|day|hour|minute|second|millisecond|microsecond)s?";
    private static final String NOTHING_KNOWN = " " + Marker.OPAQUE + " ( )";

    private static final List<Rewrite> ANYWHERE = List.of(
            Rewrite.of("zone", " timestamp with(?:out)? time zone (<text>)", " timestamp $1"),
            Rewrite.of("timestamp_ntz timestamp_ltz", " @ (<text>)", " timestamp $1"),
            Rewrite.of("range", " range < (?:date|datetime|timestamp) > (<text>)", " range ( $1 )"),
            Rewrite.of(
                    "date datetime timestamp time numeric bignumeric decimal bigdecimal json uuid ipaddress double real "
                            + "bigint integer smallint tinyint boolean varchar char",
                    " (@) (<text>)",
                    " $1 ( $2 )"),
            Rewrite.of(
                    "current_date current_timestamp current_datetime current_time localtimestamp localtime sysdate "
                            + "current_user session_user current_catalog current_schema",
                    "(?<! as) (@)(?! \\()",
                    " $1 ( )"),
            Rewrite.of(
                    "interval",
                    " interval((?: (?!interval )<plain>){1,16}?) " + UNIT + "( to " + UNIT + ")?",
                    (match, groups) -> match.group(3) == null
                            ? " " + Marker.INTERVAL + " ($1 , $2 )"
                            : " " + Marker.OPAQUE + " ($1 )"),
            Rewrite.of("interval", " interval (<text>)", " " + Marker.OPAQUE + " ( $1 )"),
            Rewrite.of("cast safe_cast try_cast", " @ (<group>)", " " + Marker.CAST + " $1"),
            Rewrite.of("extract", " extract (<group>)", " " + Marker.EXTRACT + " $1"),
            Rewrite.keywords("distinct", " is(?: not)? distinct from"),
            Rewrite.of("unknown", " is( not)? unknown", " is$1 null"),
            Rewrite.of("unnest", " in unnest (<group>)", " in ( unnest $1 )"),
            Rewrite.of("in", " in (Q_X0040\\w*+)", " in ( $1 )"),
            Rewrite.of("like ilike", " @ (?:any|all|some)( unnest)? (<group>)", " like " + Marker.OPAQUE + " $2"),
            Rewrite.of("any all some", "(?<=[=<>]) @ (<group>)", " " + Marker.OPAQUE + " $1"),
            Rewrite.of("similar", " similar to", " rlike"),
            infix("ilike rlike regexp", " like" + NOTHING_KNOWN + " ||"),
            infix("div", " /" + NOTHING_KNOWN + " /"),
            Rewrite.keywords("escape", " escape(?= ')"),
            Rewrite.of("default", "(?<=^| ,| select) default(?= ,| from|$)", " null"),
            Rewrite.of("!", " !", " not"),
            Rewrite.of("nulls", " (?:(?:ignore|respect) nulls|nulls (?:first|last))", ""),
            Rewrite.of("over", " from (?:first|last) over", " over"),
            Rewrite.of("asc desc", "(?<! as| by| ,| select|^) @(?= ,|$| limit| LIMIT| rows| range| order)", ""));

    private static final List<Rewrite> CAST = List.of(Rewrite.of("as", "^(.*) as (.*)$", (match, groups) -> {
        List<String> type = Groups.words(" " + match.group(2));
        int format = type.indexOf("format");
        return format < 0
                ? "$1 , " + type(type)
                : " " + Marker.OPAQUE + " ($1 , " + String.join(" ", type.subList(format + 1, type.size()))
                        + " ) , formatted";
    }));

    private static final List<Rewrite> EXTRACT = List.of(
            Rewrite.of("from", "^ week <group> from", " week_from_a_day ,"),
            Rewrite.of("from", "^( [^ ]++) from", "$1 ,"));

    private static final List<Rewrite> ARGUMENTS = List.of(
            Rewrite.of("distinct all", "^ @(?= [^,])", ""),
            Rewrite.of("overflow", " on overflow .*", ""),
            Rewrite.of("format", " format json(?: encoding \\w++)?", ""),
            Rewrite.of("returning", " returning <name>(?: <group>)?", ""),
            Rewrite.of(
                    "on",
                    " (?:null|absent|error|true|false|unknown|empty(?: array| object)?|default [^ ]++) on (?:null|empty|error)",
                    ""),
            Rewrite.of("wrapper quotes keys", " (?:with|without|keep|omit)(?: \\w++){0,2} @(?: on scalar string)?", ""),
            Rewrite.of("value", "(?: key)? (<text>) value(?= [^,])", " $1 ,"),
            Rewrite.of("both leading trailing", "^ @(?: from)?(?= [^,])", NOTHING_KNOWN + " ,"),
            Rewrite.of("from for placing", "(?<! ,|^) @(?= [^,])", " ," + NOTHING_KNOWN + " ,"),
            Rewrite.of("=>", " <name> =>", NOTHING_KNOWN + " ,"),
            Rewrite.of("order having limit :", " (?:order by|having (?:min|max)|limit|:)", " ,"),
            Rewrite.of("as", " as [^ ]++(?= ,|$)", ""),
            Rewrite.of(
                    "*", "(^| ,) \\*(?: (?:exclude|except|ilike) [^ ]++)?(?= ,|$)", "$1 " + Marker.EVERYTHING + " ( )"),
            Rewrite.of("->", "(^| ,) (<group>|\\w++)(?: \\w++)? ->([^,]*)(?= ,|$)", ExpressionRewrites::lambda),
            Rewrite.of(",", "^ ,| ,$", ""));

    private static final List<Rewrite> POSITION = List.of(Rewrite.of("in", " in", " ,"));

    private ExpressionRewrites() {}

    static String anywhere(String text, Groups groups) {
        return Rewrite.apply(ANYWHERE, text, groups);
    }

    /** Rewrites what stands between a call's parentheses. */
    static String arguments(String function, String text, Groups groups) {
        List<Rewrite> own = switch (function) {
            case Marker.CAST -> CAST;
            case Marker.EXTRACT -> EXTRACT;
            case "position" -> POSITION;
            default -> List.of();
        };
        return function.equals("count") && text.equals(" *")
                ? ""
                : Rewrite.apply(ARGUMENTS, anywhere(Rewrite.apply(own, text, groups), groups), groups);
    }

    /** A type as one name. A length or a scale, which is a literal and may change the value, shows as {@code ()}. */
    static String type(List<String> words) {
        String type = words.stream()
                .map(word -> Groups.isGroup(word) ? "()" : Tokens.name(word))
                .collect(Collectors.joining(" "));
        return Tokens.encode(type.replace(" ()", "()").toLowerCase(Locale.ROOT));
    }

    /** The word is an operator only between two operands: elsewhere it is a function or a column. */
    private static Rewrite infix(String operators, String replacement) {
        return Rewrite.of(
                operators,
                "((?: <name>| <text>| <number>| [(\\[?]\\d++| \\.\\w[\\w.]*+)(?: not)?) @(?= (?!from |,)[^ ])",
                "$1" + replacement);
    }

    private static String lambda(MatchResult match, Groups groups) {
        String parameters = Groups.isGroup(match.group(2)) ? groups.text(match.group(2)) : " " + match.group(2);
        StringBuilder call = new StringBuilder("$1 " + Marker.LAMBDA + " (");
        for (String parameter : parameters.split(" ,", 0)) {
            Groups.words(parameter).stream()
                    .limit(1)
                    .forEach(name -> call.append(' ').append(name).append(" ,"));
        }
        return call + "$3 )";
    }
}
