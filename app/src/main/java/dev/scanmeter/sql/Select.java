package dev.scanmeter.sql;

import dev.scanmeter.model.QualifiedNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One SELECT, cut into its clauses. A clause leaves out its keywords, and is empty if it is not there.
 *
 * @param whole up to the bracket, semicolon or set operator that ends it
 * @param list what it selects, after any DISTINCT or TOP
 * @param limit the count of LIMIT, FETCH or TOP
 * @param combined whether a set operator joins it to another
 */
public record Select(
        Phrase whole,
        boolean distinct,
        Phrase list,
        Phrase from,
        List<Item> items,
        Phrase where,
        Phrase groupBy,
        Phrase orderBy,
        Phrase limit,
        boolean combined) {
    private static final Set<String> CLAUSES =
            Set.of("from", "where", "group", "having", "qualify", "window", "order", "limit", "offset", "fetch");
    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except", "minus");
    private static final Set<String> JOINS =
            Set.of(",", "join", "inner", "left", "right", "full", "outer", "cross", "natural", "semi", "anti");
    private static final Set<String> NO_ALIAS =
            Set.of("on", "using", "for", "at", "before", "tablesample", "sample", "pivot", "unpivot", "lateral");

    /**
     * One thing that FROM reads.
     *
     * @param join the words before it, such as LEFT JOIN, or a comma; empty for the first
     * @param source a table's name, a subquery with its parentheses, or a call
     * @param rest what follows the alias, up to any ON
     */
    public record Item(Phrase join, Phrase source, Phrase alias, Phrase rest, Phrase on) {
        /** The name of its table or CTE, in lower case and unquoted; empty if it is neither. */
        public String table() {
            return String.join(".", source.path());
        }

        /** The name that qualifies its columns. */
        public String name() {
            return alias.isEmpty()
                    ? QualifiedNames.lastPart(table())
                    : alias.get(0).value();
        }
    }

    /** The top-level AND terms of its WHERE, and then of each ON. */
    public List<Phrase> terms() {
        List<Phrase> terms = new ArrayList<>(where.terms());
        items.forEach(item -> terms.addAll(item.on().terms()));
        return terms;
    }

    static Select at(Phrase text, int first) {
        int end = first + 1;
        while (end < text.size() && !endsAt(text, end)) {
            end = text.next(end);
        }
        Phrase whole = text.part(first, end);
        int list = whole.isAny(1, Set.of("distinct", "all")) ? 2 : 1;
        boolean top = whole.is(list, "top")
                && whole.size() > list + 1
                && whole.get(list + 1).kind() == Token.Kind.NUMBER;
        Phrase from = clause(whole, "from", 1).orElse(whole.part(0, 0));
        Phrase none = from.from(from.size());
        return new Select(
                whole,
                whole.is(1, "distinct"),
                whole.part(top ? list + 2 : list, nextClause(whole, list)),
                from,
                items(from),
                clause(whole, "where", 1).orElse(none),
                clause(whole, "group", 2).orElse(none),
                clause(whole, "order", 2).orElse(none),
                top
                        ? whole.part(list + 1, list + 2)
                        : clause(whole, "limit", 1)
                                .or(() -> clause(whole, "fetch", 2).map(count -> count.part(0, 1)))
                                .orElse(none),
                text.isAny(end, SET_OPERATORS) || followsSetOperator(text, first));
    }

    private static boolean followsSetOperator(Phrase text, int first) {
        return text.isAny(first - 1, SET_OPERATORS) || text.isAny(first - 1, Set.of("all", "distinct", "name"));
    }

    private static boolean endsAt(Phrase text, int at) {
        return text.is(at, ")")
                || text.is(at, ";")
                || text.is(at, "select")
                || (text.isAny(at, SET_OPERATORS) && !text.is(at - 1, "*"));
    }

    private static Optional<Phrase> clause(Phrase whole, String keyword, int words) {
        for (int at = nextClause(whole, 1); at < whole.size(); at = nextClause(whole, at + 1)) {
            if (whole.is(at, keyword)) {
                return Optional.of(whole.part(at + words, nextClause(whole, at + words)));
            }
        }
        return Optional.empty();
    }

    private static int nextClause(Phrase whole, int first) {
        int at = first;
        while (at < whole.size() && !beginsClause(whole, at)) {
            at = whole.next(at);
        }
        return at;
    }

    private static boolean beginsClause(Phrase whole, int at) {
        if (whole.is(at, "group") || whole.is(at, "order")) {
            return whole.is(at + 1, "by");
        }
        return whole.isAny(at, CLAUSES) && !whole.isAny(at - 1, Set.of("distinct", "with", "as"));
    }

    private static List<Item> items(Phrase from) {
        List<Item> items = new ArrayList<>();
        int at = 0;
        while (at < from.size()) {
            int join = at;
            while (joinsAt(from, at)) {
                at++;
            }
            int first = at;
            while (at < from.size() && !joinsAt(from, at)) {
                at = from.next(at);
            }
            items.add(item(from.part(join, first), from.part(first, at)));
        }
        return items;
    }

    private static boolean joinsAt(Phrase from, int at) {
        boolean isCall = from.isAny(at, Set.of("left", "right")) && from.is(at + 1, "(");
        return from.isAny(at, JOINS) && !isCall;
    }

    private static Item item(Phrase join, Phrase text) {
        int end = text.next(0);
        while (text.is(end, ".")) {
            end += 2;
        }
        end = text.is(end, "(") ? text.next(end) : end;
        int alias = text.is(end, "as") ? end + 1 : end;
        int rest = text.isName(alias) && !text.isAny(alias, NO_ALIAS) ? alias + 1 : alias;
        int on = text.find(Set.of("on"));
        return new Item(join, text.part(0, end), text.part(alias, rest), text.part(rest, on), text.from(on + 1));
    }
}
