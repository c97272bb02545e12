package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Query;
import dev.scanmeter.advice.Site;
import dev.scanmeter.model.QualifiedNames;
import dev.scanmeter.sql.Phrase;
import dev.scanmeter.table.History;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A query of the log, as a link between tables.
 *
 * @param targets the tables that it writes, by their configured names where they have them
 * @param words the last part of every name in it
 * @param doubtful whether it may use tables that it is not known to
 */
record Job(Query query, Writes writes, List<String> targets, Set<String> words, boolean doubtful) {
    static Job of(Query query) {
        Site site = query.site();
        String sql = query.latestSql();
        Phrase text = Phrase.of(sql, site.dialect());
        Writes writes = Writes.in(text);
        return new Job(
                query,
                writes,
                writes.targets().stream()
                        .map(name ->
                                site.catalog().find(name).map(History::name).orElse(name))
                        .distinct()
                        .toList(),
                wordsOf(text),
                !query.shape().understood() || writes.defines() || query.isMasked());
    }

    /** A wildcard keeps its star. */
    static Set<String> wordsOf(Phrase text) {
        Set<String> words = new HashSet<>();
        for (int at = 0; at < text.size(); at++) {
            if (text.isName(at)) {
                boolean starred = text.is(at + 1, "*")
                        && text.get(at).end() == text.get(at + 1).start();
                words.add(QualifiedNames.lastPart(text.get(at).value()));
                words.add(QualifiedNames.lastPart(text.get(at).value()) + (starred ? "*" : ""));
            }
        }
        return words;
    }

    /** Whether writing tables is all that it is for. */
    boolean onlyBuilds() {
        return !writes.answers() && !doubtful;
    }

    LocalDate firstDay() {
        return query.byDay().firstKey();
    }
}
