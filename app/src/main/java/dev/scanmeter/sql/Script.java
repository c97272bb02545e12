package dev.scanmeter.sql;

import dev.scanmeter.sql.ControlFlow.Runs;
import dev.scanmeter.sql.QueryConverter.Parsed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the queries that a text of one or more statements runs. */
final class Script {
    /** Begins the name of a table that the script itself makes, which no stored table's name can. */
    static final String TEMPORARY = "\0temporary ";

    private static final String WITH_DATA = " with data";
    private static final Pattern DECLARE = Rewrite.pattern(" (?:declare(?: or replace)?(?: variable| var)?|let)"
            + " (?<names><name>(?: , <name>)*+)(?<type>.*?)(?: (?:default|: =|=)(?<initial> .*))?");
    private static final Pattern SET =
            Rewrite.pattern("(?: set(?: var| variable)?|(?= <name> : =)) (<name>|<group>)(?: :)? =(.*)");
    private static final Pattern ASSERT = Rewrite.pattern(" assert(.*?)(?: as <text>)?");
    private static final Set<String> CHANGES = Words.setOf("insert update delete merge");
    private static final Pattern CHANGE =
            Rewrite.pattern("( with .*? <group>)??( (?:" + String.join("|", CHANGES) + ") .*)");
    private static final Pattern CREATE = Rewrite.pattern(
            " create(?<how>(?: [a-z]++)*?)"
                    + " (?<kind>table function|function|procedure|task|policy|alert|table|view|model)(?: if not exists)? (?<made><name>).*");
    private static final Pattern FUNCTION_BODY = Rewrite.pattern(" as (<group>)| return( .*)");
    private static final Pattern RUNS_ITS_QUERY =
            Rewrite.pattern(" (?:export data|unload|cache|copy into|explain analyze)");
    private static final Pattern QUERY = Rewrite.pattern(" (?:select|with|from|values|table|<group>)");
    private static final Pattern MENTIONS_QUERIES =
            Rewrite.pattern(" (?:explain|describe|desc|show|prepare|grant|revoke|deny|alter view)");
    private static final Pattern READS_NOTHING =
            Rewrite.pattern(" (?:create(?!.* deep clone)|alter(?!.* (?:execute|refresh)\\b)"
                    + "|drop|undrop|truncate|comment|use|set|unset|reset|start transaction|commit|rollback|deallocate|uncache"
                    + "|raise|return|break|leave|continue|iterate)");
    private static final Pattern INSERTS_MANY = Pattern.compile(" insert(?: overwrite)? (?:all|first) .*");
    private static final Set<String> BEFORE_TARGET = Set.of("insert", "into", "overwrite");
    private static final Pattern WITH = Pattern.compile("with (recursive .*|\\w+( \\(\\d+)? as \\(.*)");

    private final Context outside;
    private final Context context;
    private final Groups groups = new Groups();
    private final ControlFlow flow = new ControlFlow();
    private final Map<String, Supplier<Parsed>> made = new HashMap<>();
    private final Variables variables = new Variables();
    private final List<Parsed> queries = new ArrayList<>();

    private Script(Context outside) {
        this.outside = outside;
        this.context = new Context(outside.dialect(), outside.literals(), this::find, variables::find);
    }

    /** Throws {@link NotUnderstood}, or whatever the parser throws. */
    static List<Parsed> queries(List<String> tokens, Context context) {
        Script script = new Script(context);
        Text text = script.groups.fold(Words.of(tokens, context.dialect()));
        if (Words.cannotEnd(text.get(text.size() - 1))) {
            throw NotUnderstood.cutOff();
        }
        for (int start = 0, end; start < text.size(); start = end + 1) {
            end = text.find(";", start);
            script.step(text.part(start, end));
        }
        if (script.flow.isInBlock()) {
            throw NotUnderstood.cutOff();
        }
        return List.copyOf(script.queries);
    }

    private Optional<Parsed> find(String name) {
        Supplier<Parsed> own = made.get(name.startsWith("_session.") ? name.substring("_session.".length()) : name);
        return own == null ? outside.views().apply(name) : Optional.of(own.get());
    }

    private void step(Text part) {
        if (!isPlainQuery(part)) {
            String statement = flow.enter(part.written(), this::condition);
            if (!statement.isEmpty() && flow.runs() != Runs.NEVER) {
                statement(statement);
            }
        } else if (flow.runs() != Runs.NEVER) {
            run(parse(part, part));
        }
    }

    /** Most statements are, and need not be written out to be matched against every other kind. */
    private static boolean isPlainQuery(Text text) {
        return text.is(0, "select") || (text.is(0, "with") && !Lists.any(text.words(), CHANGES::contains));
    }

    private void statement(String text) {
        Matcher change = CHANGE.matcher(text);
        Matcher create = CREATE.matcher(text);
        if (change.matches()) {
            String with = change.group(1) == null ? "" : change.group(1);
            String rest = change.group(2);
            String query = rest.startsWith(" insert ")
                    ? queryIn(rest).orElseThrow(NotUnderstood::unparsed)
                    : Changes.asQuery(rest, groups);
            run(parse(with.isEmpty() ? query : with + " select * from (" + query + " )", text));
        } else if (QUERY.matcher(text).lookingAt()) {
            run(parse(text, text));
        } else if (create.matches()) {
            create(create, text);
        } else if (RUNS_ITS_QUERY.matcher(text).lookingAt()) {
            run(parse(queryIn(text).orElseThrow(Script::notModelled), text));
        } else if (!assignment(text) && !MENTIONS_QUERIES.matcher(text).lookingAt()) {
            requireNoReads(text);
        }
    }

    private void requireNoReads(String text) {
        if (!READS_NOTHING.matcher(text).lookingAt() || text.contains(" select ") || groups.hasQuery(text)) {
            throw notModelled();
        }
    }

    private void create(Matcher parts, String text) {
        String name = Tokens.path(parts.group("made"));
        String how = parts.group("how");
        switch (parts.group("kind")) {
            case "view" -> {
                made.put(name, view(text, text.substring(parts.end("made"))));
                // Trino fills a materialized view only when it is told to refresh it.
                if (how.contains(" materialized") && context.dialect() != Dialect.TRINO) {
                    run(find(name).orElseThrow());
                }
            }
            case "table", "model" -> {
                if (!text.endsWith(" with no data")) {
                    queryIn(text.substring(
                                    parts.end("made"),
                                    text.length() - (text.endsWith(WITH_DATA) ? WITH_DATA.length() : 0)))
                            .ifPresentOrElse(query -> run(parse(query, text)), () -> requireNoReads(text));
                }
                if (how.contains(" temp") || how.contains(" volatile")) {
                    Parsed table = new Parsed(new Query.Table(TEMPORARY + name), List.of(TEMPORARY + name));
                    made.put(name, () -> table);
                }
            }
            case "function" -> {
                Matcher body = FUNCTION_BODY.matcher(text);
                if (how.contains(" temp") && body.find()) {
                    String value = body.group(1) == null ? body.group(2) : " " + body.group(1);
                    if (groups.hasQuery(value)
                            && !parse(" select" + value, value).tables().isEmpty()) {
                        throw new NotUnderstood("the SQL defines a function that reads a table");
                    }
                }
            }
            default -> {}
        }
    }

    /** Defining a view reads nothing, so a query that cannot be read matters only once the view is used. */
    private Supplier<Parsed> view(String statement, String afterName) {
        try {
            Parsed query =
                    Stack.guarded(0, () -> parse(queryIn(afterName).orElseThrow(NotUnderstood::unparsed), statement));
            return () -> query;
        } catch (NotUnderstood refusal) {
            return () -> {
                throw refusal;
            };
        }
    }

    private boolean assignment(String text) {
        Matcher declare = DECLARE.matcher(text);
        Matcher set = SET.matcher(text);
        Matcher assertion = ASSERT.matcher(text);
        if (declare.matches() && !declare.group("type").contains(" for ")) {
            Expr value = declare.group("initial") == null ? Expr.unknown() : evaluate(declare.group("initial"));
            names(" " + declare.group("names"))
                    .forEach(name ->
                            variables.declare(name, declare.group("type").strip(), value));
        } else if (set.matches() && isVariable(text, set.group(1))) {
            boolean several = Groups.isGroup(set.group(1));
            List<String> names = names(several ? groups.text(set.group(1)) : " " + set.group(1));
            Expr value = evaluate(set.group(2));
            boolean paired = value.isCall("row") && value.operands().size() == names.size();
            for (int at = 0; at < names.size(); at++) {
                variables.set(
                        names.get(at),
                        !several ? value : paired ? value.operands().get(at) : Expr.unknown());
            }
        } else if (assertion.matches()) {
            condition(assertion.group(1));
        } else {
            return false;
        }
        return true;
    }

    /** Elsewhere a plain SET changes a setting, whose value need not be an expression. */
    private boolean isVariable(String statement, String target) {
        if (Tokens.name(target).equals(Tokens.PARAMETER + "time_zone")) {
            throw new NotUnderstood("the script changes its time zone, which is not modelled");
        }
        return context.dialect() != Dialect.DATABRICKS
                || statement.startsWith(" set var")
                || Groups.isGroup(target)
                || variables.find(Tokens.name(target)).isPresent();
    }

    private static List<String> names(String list) {
        return Text.words(list.replace(" ,", "")).stream().map(Tokens::name).toList();
    }

    private void condition(String text) {
        if (flow.runs() != Runs.NEVER && groups.hasQuery(text)) {
            evaluate(text);
        }
    }

    private Expr evaluate(String expression) {
        Parsed parsed = parse(" select" + expression, expression);
        if (!parsed.tables().isEmpty()) {
            run(parsed);
        }
        return flow.runs() == Runs.ONCE
                        && parsed.query() instanceof Query.Select select
                        && select.items().get(0) instanceof Query.Named item
                ? item.value()
                : Expr.unknown();
    }

    /** The query that follows a statement's own clauses. */
    private Optional<String> queryIn(String text) {
        List<String> words = Text.words(text);
        boolean inserts =
                text.startsWith(" insert ") && !INSERTS_MANY.matcher(text).matches();
        for (int at = 0; at < words.size(); at++) {
            String word = words.get(at);
            boolean bare = begins(words, at, inserts);
            if (!bare && groups.isQuery(word) && (text.startsWith(" unload ") || text.startsWith(" copy "))) {
                return Optional.of(" " + word);
            }
            if (bare || groups.isQuery(word) || (at > 0 && words.get(at - 1).equals("as") && word.startsWith("("))) {
                return Optional.of(" " + String.join(" ", words.subList(at, words.size())));
            }
        }
        return Optional.empty();
    }

    private static boolean begins(List<String> words, int at, boolean inserts) {
        String previous = at == 0 ? "" : words.get(at - 1);
        return switch (words.get(at)) {
            case "select" -> true;
            case "values", "from", "table" -> previous.equals("as") || (inserts && !BEFORE_TARGET.contains(previous));
            case "with" ->
                WITH.matcher(String.join(" ", words.subList(at, Math.min(at + 5, words.size()))))
                        .matches();
            default -> false;
        };
    }

    private Parsed parse(String query, String statement) {
        return parse(groups.fold(query), Text.of(Text.words(statement)));
    }

    private Parsed parse(Text query, Text statement) {
        return QueryConverter.parse(ParserText.of(query, statement, groups), context);
    }

    private void run(Parsed query) {
        if (flow.runs() == Runs.ONCE) {
            queries.add(query);
        } else if (!query.tables().isEmpty()) {
            throw new NotUnderstood("the script reads a table in a branch or a loop, so how often is not known");
        }
    }

    private static NotUnderstood notModelled() {
        return new NotUnderstood("the SQL is a kind of statement that is not modelled");
    }
}
