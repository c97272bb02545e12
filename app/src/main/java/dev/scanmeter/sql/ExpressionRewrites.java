package dev.scanmeter.sql;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.MatchResult;

/** Spells every dialect's literals, operators and calls as plain calls and the operators that the parser knows. */
final class ExpressionRewrites {
    private static final String UNIT = "(year|quarter|month|week|day|hour|minute|second|millisecond|microsecond)s?";
    private static final String NOTHING_KNOWN = " " + Marker.OPAQUE + " ( )";

    static final Rewrites ANYWHERE = Rewrites.of(
            Rewrite.of("zone", " timestamp with(?:out)? time zone (<text>)", " timestamp $1"),
            Rewrite.of("timestamp_ntz timestamp_ltz", " @ (<text>)", " timestamp $1"),
            Rewrite.of("range", " @ < (?:date|datetime|timestamp) > (<text>)", " range ( $1 )"),
            Rewrite.of(
                            "date datetime timestamp time numeric bignumeric decimal bigdecimal json uuid ipaddress double real "
                                    + "bigint integer smallint tinyint boolean varchar char",
                            " (@) (<text>)",
                            " $1 ( $2 )")
                    .where((text, at) -> text.get(at + 1).startsWith("'")),
            Rewrite.of(
                    "current_date current_timestamp current_datetime current_time localtimestamp localtime sysdate "
                            + "current_user session_user current_catalog current_schema",
                    "(?<! as) (@)(?! \\()",
                    " $1 ( )"),
            Rewrite.of(
                    "interval",
                    " @((?: (?!interval )<plain>){1,16}?) " + UNIT + "( to " + UNIT + ")?",
                    (match, groups) -> match.group(3) == null
                            ? " " + Marker.INTERVAL + " ($1 , $2 )"
                            : " " + Marker.OPAQUE + " ($1 )"),
            Rewrite.of("interval", " @ (<text>)", " " + Marker.OPAQUE + " ( $1 )"),
            Rewrite.of("cast safe_cast try_cast", " @ (<group>)", " " + Marker.CAST + " $1"),
            Rewrite.of("extract", " @ (<group>)", " " + Marker.EXTRACT + " $1"),
            Rewrite.keywords("distinct", " is(?: not)? distinct from").lead(2).where(1, "from"),
            Rewrite.of("unknown", " is( not)? unknown", " is$1 null"),
            Rewrite.of("unnest", " in unnest (<group>)", " in ( unnest $1 )")
                    .lead(1)
                    .where(-1, "in"),
            Rewrite.of("in", " @ (Q_X0040\\w*+)", " in ( $1 )")
                    .where((text, at) -> text.get(at + 1).startsWith(Tokens.ENCODED)),
            Rewrite.of("like ilike", " @ (?:any|all|some)( unnest)? (<group>)", " like " + Marker.OPAQUE + " $2")
                    .where(1, "any", "all", "some"),
            Rewrite.of("any all some", "(?<=[=<>]) @ (<group>)", " " + Marker.OPAQUE + " $1"),
            Rewrite.of("similar", " similar to", " rlike"),
            infix("ilike rlike regexp", " like" + NOTHING_KNOWN + " ||"),
            infix("div", " /" + NOTHING_KNOWN + " /"),
            Rewrite.keywords("escape", " @(?= ')"),
            Rewrite.of("default", "(?<=^| ,| select) @(?= ,| from|$)", " null"),
            Rewrite.of("!", " !", " not"),
            Rewrite.of("nulls", " (?:(?:ignore|respect) nulls|nulls (?:first|last))", "")
                    .lead(1),
            Rewrite.of("over", " from (?:first|last) over", " over").lead(2).where(-2, "from"),
            Rewrite.of("asc desc", "(?<! as| by| ,| select|^) @(?= ,|$| limit| LIMIT| rows| range| order)", ""));

    private static final Rewrites CAST_TYPE = Rewrites.of(Rewrite.of("as", "^(.*) as (.*)$", (match, groups) -> {
        List<String> type = Text.words(" " + match.group(2));
        int format = type.indexOf("format");
        return format < 0
                ? "$1 , " + type(type)
                : " " + Marker.OPAQUE + " ($1 , " + String.join(" ", type.subList(format + 1, type.size()))
                        + " ) , formatted";
    }));

    private static final Rewrites EXTRACTED_UNIT = Rewrites.of(
            Rewrite.of("from", "^ week <group> from", " week_from_a_day ,"),
            Rewrite.of("from", "^( [^ ]++) from", "$1 ,"));

    private static final Rewrites ARGUMENTS = Rewrites.of(
            Rewrite.of("distinct all", "^ @(?= [^,])", "").where(-1, ""),
            Rewrite.of("overflow", " on overflow .*", ""),
            Rewrite.of("format", " @ json(?: encoding \\w++)?", ""),
            Rewrite.of("returning", " returning <name>(?: <group>)?", ""),
            Rewrite.of(
                    "on",
                    " (?:null|absent|error|true|false|unknown|empty(?: array| object)?|default [^ ]++) on (?:null|empty|error)",
                    ""),
            Rewrite.of("wrapper quotes keys", " (?:with|without|keep|omit)(?: \\w++){0,2} @(?: on scalar string)?", ""),
            Rewrite.of("value", "(?: key)? (<text>) value(?= [^,])", " $1 ,").lead(2),
            Rewrite.of("both leading trailing", "^ @(?: from)?(?= [^,])", NOTHING_KNOWN + " ,"),
            Rewrite.of("from for placing", "(?<! ,|^) @(?= [^,])", " ," + NOTHING_KNOWN + " ,"),
            Rewrite.of("=>", " <name> =>", NOTHING_KNOWN + " ,").lead(1),
            Rewrite.of("order having limit :", " (?:order by|having (?:min|max)|limit|:)", " ,")
                    .lead(0),
            Rewrite.of("as", " @ [^ ]++(?= ,|$)", ""),
            Rewrite.of(
                            "*",
                            "(^| ,) \\*(?: (?:exclude|except|ilike) [^ ]++)?(?= ,|$)",
                            "$1 " + Marker.EVERYTHING + " ( )")
                    .lead(1)
                    .where(-1, "", ","),
            Rewrite.of("->", "(^| ,) (<group>|\\w++)(?: \\w++)? ->([^,]*)(?= ,|$)", ExpressionRewrites::lambda),
            Rewrite.of(",", " @", "").where((text, at) -> at == 0 || at == text.size() - 1));

    private static final Rewrites CALL = ANYWHERE.then(ARGUMENTS);
    private static final Rewrites CAST = CAST_TYPE.then(CALL);
    private static final Rewrites EXTRACT = EXTRACTED_UNIT.then(CALL);
    private static final Rewrites POSITION =
            Rewrites.of(Rewrite.of("in", " @", " ,")).then(CALL);

    private ExpressionRewrites() {}

    /** Rewrites what stands between a call's parentheses. */
    static Text arguments(String function, Text text, Groups groups) {
        Rewrites rewrites = switch (function) {
            case Marker.CAST -> CAST;
            case Marker.EXTRACT -> EXTRACT;
            case "position" -> POSITION;
            default -> CALL;
        };
        return function.equals("count") && text.size() == 1 && text.is(0, "*")
                ? text.part(0, 0)
                : rewrites.apply(text, groups);
    }

    /** A type as one name. A length or a scale, which is a literal and may change the value, shows as {@code ()}. */
    static String type(List<String> words) {
        StringJoiner type = new StringJoiner(" ");
        words.forEach(word -> type.add(Groups.isGroup(word) ? "()" : Tokens.name(word)));
        return Tokens.encode(type.toString().replace(" ()", "()").toLowerCase(Locale.ROOT));
    }

    /** The word is an operator only between two operands: elsewhere it is a function or a column. */
    private static Rewrite infix(String operators, String replacement) {
        return Rewrite.of(
                        operators,
                        "((?: <name>| <text>| <number>| [(\\[?]\\d++| \\.\\w[\\w.]*+)(?: not)?) @(?= (?!from |,)[^ ])",
                        "$1" + replacement)
                .lead(2);
    }

    private static String lambda(MatchResult match, Groups groups) {
        String parameters = Groups.isGroup(match.group(2)) ? groups.text(match.group(2)) : " " + match.group(2);
        StringBuilder call = new StringBuilder("$1 " + Marker.LAMBDA + " (");
        for (String parameter : parameters.split(" ,", 0)) {
            Text.words(parameter).stream()
                    .limit(1)
                    .forEach(name -> call.append(' ').append(name).append(" ,"));
        }
        return call + "$3 )";
    }
}
