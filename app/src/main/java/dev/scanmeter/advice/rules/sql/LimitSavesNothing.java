package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.Proposal.Change;
import dev.scanmeter.advice.Proposal.Safety;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.sql.Phrase;
import dev.scanmeter.sql.Select;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A few rows, the latest or any, for which every partition is read. */
final class LimitSavesNothing implements QueryRule {
    private static final String CAUSE = "LIMIT cuts the rows that are shown, not the data that is read.";
    /** The others stop reading once an unordered query has its rows. */
    private static final Set<Engine> BILL_PAST_A_LIMIT = Set.of(Engine.GENERIC, Engine.BIGQUERY);

    private static final long LEAST_BYTES = 1L << 30;

    /** The table that the rows come from, and the column that they are ordered by, which may be empty. */
    private record Rows(Source table, Select select, Select.Item item, String orderedBy) {}

    @Override
    public String id() {
        return "limit-saves-nothing";
    }

    @Override
    public boolean mayRewrite() {
        return true;
    }

    @Override
    public Optional<Proposal> review(Case query) {
        String sql = query.sql().toLowerCase(Locale.ROOT);
        if (Stream.of("limit", "fetch", "top").noneMatch(sql::contains)) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        List<Select> limited = draft.outline().selects().stream()
                .filter(select -> draft.isQuery() && !select.combined() && !Names.summarises(select))
                .filter(select -> select.limit().text().matches("[1-9]\\d{0,8}"))
                .toList();
        if (!query.isModelled()) {
            return limited.stream()
                    .filter(select -> select.where().isEmpty()
                            && draft.outline().selects().stream().noneMatch(Names::summarises))
                    .findFirst()
                    .flatMap(select -> Signs.unfiltered(query, CAUSE));
        }
        return limited.stream()
                .filter(select -> !Signs.skipsAtRunTime(query))
                .flatMap(select -> rows(draft, select)
                        .filter(rows -> Source.skipsNoPartitions(rows.table.read()))
                        .flatMap(rows -> rows.table.timeKey().isPresent() ? newest(draft, select, rows) : preview(rows))
                        .stream())
                .findFirst();
    }

    private static Optional<Rows> rows(Draft draft, Select select) {
        if (select.orderBy().isEmpty()) {
            boolean isPreview = select.items().size() == 1 && select.where().isEmpty();
            return isPreview && BILL_PAST_A_LIMIT.contains(draft.engine())
                    ? draft.names().columnsOf(select.items().get(0)).stream()
                            .flatMap(column -> origin(
                                    draft,
                                    select,
                                    Phrase.of(
                                            draft.spelling().name(column),
                                            draft.spelling().dialect()))
                                    .stream())
                            .findFirst()
                            .map(origin -> new Rows(origin.table(), origin.select(), origin.item(), ""))
                    : Optional.empty();
        }
        Phrase first = select.orderBy().list().get(0);
        int direction = first.find(Set.of("desc"));
        return Operand.of(selected(select, first.part(0, direction)))
                .filter(order -> direction < first.size() && (order.form() == Operand.Form.BARE || order.keepsOrder()))
                .flatMap(order -> origin(draft, select, order.column()))
                .map(origin -> new Rows(origin.table(), origin.select(), origin.item(), origin.column()));
    }

    private static Optional<Origin> origin(Draft draft, Select select, Phrase column) {
        return draft.names().origin(select, column).filter(Origin::isOpen);
    }

    /** What an alias or a position in ORDER BY stands for. */
    private static Phrase selected(Select select, Phrase order) {
        List<Phrase> list = select.list().list();
        for (int at = 0; at < list.size() && order.size() == 1; at++) {
            Phrase item = list.get(at);
            String named = order.get(0).value();
            boolean isAtItsPosition = list.subList(0, at + 1).stream().allMatch(before -> Names.starIn(before) < 0);
            if (named.equals(Names.nameOf(item)) || (isAtItsPosition && named.equals(String.valueOf(at + 1)))) {
                int alias = item.size() - (item.is(item.size() - 2, "as") ? 2 : 1);
                return Operand.of(item).filter(any -> !item.is(alias, "as")).isPresent() ? item : item.part(0, alias);
            }
        }
        return order;
    }

    private static Optional<Proposal> newest(Draft draft, Select limited, Rows rows) {
        Source table = rows.table;
        String key = table.timeKey().orElseThrow().column();
        boolean follows = rows.orderedBy.isEmpty()
                || table.timeKey().orElseThrow().isOn(rows.orderedBy)
                || Derivation.declared(table, draft.spelling().dialect()).stream()
                        .anyMatch(tie -> tie.expression().keepsOrder()
                                && List.of(tie.column(), tie.source()).containsAll(List.of(key, rows.orderedBy)));
        if (!follows && !rows.orderedBy.matches("(.*_)?(ts|at|on|dt|day)|.*(time|date|created).*")) {
            return Optional.empty();
        }
        Window window = Window.newest(draft, table, rows.select, rows.item, rowsNeeded(limited));
        boolean isPlain = limited.items().size() == 1
                && rows.select.items().size() == 1
                && table.read().filters().stream()
                        .allMatch(filter -> filter.columns().stream().allMatch(table.layout()::isKey));
        String doubt = !follows
                ? " That assumes that " + key + " follows " + rows.orderedBy + "; declare it under derived."
                : isPlain ? "" : " Its other conditions may leave fewer rows there than it asks for.";
        return draft.cheaper(List.of(Draft.requiring(rows.select, window.condition())))
                .map(cheaper -> {
                    Proposal proposal = Proposal.of(
                                    doubt.isEmpty() ? Change.REWRITE : Change.NARROWING,
                                    CAUSE,
                                    "It reads " + table.blocksRead()
                                            + ". On the newest partitions that hold enough rows, it " + cheaper.effect()
                                            + "." + doubt + " " + window.upkeep(),
                                    "Filter " + key + " to the newest partition.",
                                    cheaper.shareKept())
                            .withSql(cheaper.sql(), Safety.CHECK_WITH_OWNER)
                            .onTable(table.name());
                    return doubt.isEmpty() ? proposal : proposal.estimated();
                });
    }

    private static long rowsNeeded(Select select) {
        Phrase whole = select.whole();
        int offset = whole.find(Set.of("offset"));
        String skipped = whole.part(offset + 1, offset + 2).text();
        return Long.parseLong(select.limit().text()) + (skipped.matches("\\d{1,9}") ? Long.parseLong(skipped) : 0);
    }

    /** A clustered table's scan may stop early. */
    private static Optional<Proposal> preview(Rows rows) {
        Source table = rows.table;
        return rows.orderedBy.isEmpty()
                        && table.layout().clusterBy().isEmpty()
                        && table.read().bytesRead() >= LEAST_BYTES
                ? Optional.of(Proposal.of(
                                Change.NOTE,
                                CAUSE,
                                "It reads " + table.blocksRead() + ". The saving is not priced.",
                                "Use the table's preview, or TABLESAMPLE.",
                                1)
                        .onTable(table.name()))
                : Optional.empty();
    }
}
