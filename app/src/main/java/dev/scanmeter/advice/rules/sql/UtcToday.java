package dev.scanmeter.advice.rules.sql;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Proposal;
import dev.scanmeter.advice.QueryRule;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Outline;
import dev.scanmeter.sql.Phrase;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** "Today" without a zone, where days are not counted in UTC. */
final class UtcToday implements QueryRule {
    @Override
    public String id() {
        return "utc-today";
    }

    @Override
    public Optional<Proposal> review(Case query) {
        ZoneId zone = query.site().zone();
        Dialect dialect = query.explanation().dialect();
        // An earlier rewrite may have brought in a CURRENT_DATE of its own.
        String written = query.query().latestSql();
        if (zone.normalized().equals(ZoneOffset.UTC)
                || todays(Phrase.of(written, dialect)).isEmpty()) {
            return Optional.empty();
        }
        Draft draft = Draft.of(query);
        List<Phrase> todays = todays(draft.outline().whole());
        String sql = draft.outline()
                .with(todays.stream()
                        .map(today ->
                                Outline.Edit.replacing(today, draft.spelling().todayIn(zone)))
                        .toList());
        String whose = draft.spelling().isGoogle() ? "the date in UTC" : "the date in the session's zone";
        return todays.stream()
                .findFirst()
                .map(today -> Proposal.of(
                                Proposal.Change.NOTE,
                                "CURRENT_DATE is " + whose + ", but days here are counted in " + zone.getId() + ".",
                                "For as many hours a day as the two zones are apart, it shows the wrong day.",
                                "Name the zone, unless the table's dates are in UTC too.",
                                1)
                        .withSql(draft.isSound(sql) ? sql : "", Proposal.Safety.CHECK_WITH_OWNER)
                        .blaming(today.text()));
    }

    private static List<Phrase> todays(Phrase sql) {
        List<Phrase> found = new ArrayList<>();
        for (int at = 0; at < sql.size(); at++) {
            boolean isCall = sql.is(at + 1, "(");
            if (sql.is(at, "current_date") && (!isCall || sql.is(at + 2, ")"))) {
                found.add(sql.part(at, at + (isCall ? 3 : 1)));
            }
        }
        return found;
    }
}
