package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.cost.Explanation;
import dev.scanmeter.model.QualifiedNames;
import dev.scanmeter.model.Usage;
import dev.scanmeter.sql.Outline;
import dev.scanmeter.sql.Phrase;
import dev.scanmeter.sql.Select;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A CTE that is scanned once for each use, on an engine that bills each scan. */
final class RepeatedCte implements QueryRule {
    private static final int MOST_CTES_PRICED = 4;
    private static final int MOST_CTES = 200;
    private static final double MOST_KEPT = 0.8;

    @Override
    public String id() {
        return "repeated-cte";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        Repeats repeats = new Repeats(query);
        if (!query.site().warehouse().billsEachScan()
                || !query.isModelled()
                || query.dollarsAMonth() < Repeats.WORTH_A_CHANGE) {
            return Optional.empty();
        }
        Outline outline = new Outline(query.sql(), query.explanation().dialect());
        if (outline.ctes().isEmpty() || outline.ctes().size() > MOST_CTES) {
            return Optional.empty();
        }
        List<Select.Item> items = outline.selects().stream()
                .flatMap(select -> select.items().stream())
                .toList();
        Map<Outline.Cte, Long> uses = items.stream()
                .flatMap(item -> outline.cteOf(item).stream())
                .collect(Collectors.groupingBy(cte -> cte, Collectors.counting()));
        List<Select.Item> tables = items.stream()
                .filter(item -> !item.table().isEmpty() && outline.cteOf(item).isEmpty())
                .toList();
        return outline.ctes().stream()
                .filter(cte -> uses.getOrDefault(cte, 0L) > 1)
                .limit(MOST_CTES_PRICED)
                .map(cte -> proposal(query, cte, uses.getOrDefault(cte, 0L), spared(query, outline, cte, tables)))
                .filter(proposal -> proposal.shareKept() <= MOST_KEPT
                        && repeats.savingAMonth(proposal.shareKept()) >= Repeats.WORTH_A_CHANGE)
                .min(Comparator.comparingDouble(Proposal::shareKept));
    }

    /** The bytes beyond one scan of the CTE. A table that is also named elsewhere counts for nothing. */
    private static long spared(Case query, Outline outline, Outline.Cte cte, List<Select.Item> tables) {
        Phrase whole = outline.whole();
        int with = 0;
        while (with < whole.size() && !whole.is(with, "with")) {
            with++;
        }
        String name = '"' + cte.name().replace("\"", "\"\"") + '"';
        int start = Math.min(whole.from(with).start(), cte.body().start());
        Explanation once = query.explain(query.sql().substring(start, cte.body().end()) + ") SELECT * FROM " + name);
        long spared = 0;
        for (Explanation.Table table : query.explanation().tables()) {
            List<Select.Item> mentions = tables.stream()
                    .filter(item -> QualifiedNames.lastPart(item.table()).equals(QualifiedNames.lastPart(table.name())))
                    .toList();
            boolean isOnlyInCte = mentions.size() == 1
                    || (!mentions.isEmpty() && mentions.stream().allMatch(item -> holds(cte, item)));
            spared += once.tables().stream()
                    .filter(alone -> isOnlyInCte && alone.name().equals(table.name()))
                    .mapToLong(alone -> beyond(table, alone))
                    .sum();
        }
        return spared;
    }

    private static boolean holds(Outline.Cte cte, Select.Item item) {
        return item.source().start() >= cte.body().start()
                && item.source().end() <= cte.body().end();
    }

    private static long beyond(Explanation.Table now, Explanation.Table once) {
        Map<String, Long> needed = once.columns().stream()
                .collect(Collectors.toMap(Explanation.Column::name, Explanation.Column::bytesRead));
        return now.columns().stream()
                .mapToLong(column -> Math.max(0, column.bytesRead() - needed.getOrDefault(column.name(), 0L)))
                .sum();
    }

    private static Proposal proposal(Case query, Outline.Cte cte, long uses, long spared) {
        Usage now = query.explanation().costing().usage();
        long minimum = query.site().warehouse().minimumBytesOn(LocalDate.ofInstant(query.time(), ZoneOffset.UTC), 1);
        double kept = (double) Math.max(minimum, now.bytesScanned() - spared) / Math.max(1, now.bytesScanned());
        return Proposal.of(
                        Proposal.Change.NARROWING,
                        "The WITH query " + cte.name() + " is scanned again for each use.",
                        String.format(
                                Locale.ROOT,
                                "It is used %d times, and this engine keeps no result of a WITH query."
                                        + " One scan of it would leave %.0f%% of the bytes.",
                                uses,
                                100 * kept),
                        "Get all that is needed in one pass, with window functions, conditional aggregates or"
                                + " GROUPING SETS; or store its result in a table first.",
                        kept)
                .blaming(cte.body().text())
                .estimated();
    }
}
