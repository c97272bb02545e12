package dev.scanmeter.advice.rules.table;

import dev.scanmeter.advice.Case;
import dev.scanmeter.advice.Site;
import dev.scanmeter.cost.Definitions;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Bindings;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Filter;
import dev.scanmeter.sql.Fingerprint;
import dev.scanmeter.sql.NotUnderstood;
import dev.scanmeter.sql.Scan;
import dev.scanmeter.sql.Template;
import dev.scanmeter.sql.Views;
import dev.scanmeter.sql.Wrapper;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds what one warehouse's queries ask of each column, whether or not it is a key. */
final class ColumnTests {
    private static final Set<Wrapper> SEEN_THROUGH =
            Set.of(Wrapper.DATE, Wrapper.CAST_TO_DATE, Wrapper.TRUNCATION, Wrapper.YEAR);

    private final Site site;
    private final Dialect dialect;
    private final Views views;
    private final Map<String, Template> templates = new HashMap<>();

    /**
     * What one scan asks of a column.
     *
     * @param bare those of the tests that have no function around the column, which clustering needs
     */
    record Asked(Predicate all, Predicate bare) {
        Asked and(Asked other) {
            return new Asked(new Predicate.And(List.of(all, other.all)), new Predicate.And(List.of(bare, other.bare)));
        }
    }

    ColumnTests(Site site) {
        this.site = site;
        this.dialect = site.dialect();
        Definitions definitions = site.warehouse().definitions();
        this.views = Views.of(definitions.views(), definitions.tables(), dialect);
    }

    static Stream<Predicate.Test> within(Predicate predicate) {
        return predicate instanceof Predicate.Test test
                ? Stream.of(test)
                : predicate.terms().stream().flatMap(ColumnTests::within);
    }

    /** For each of the query's scans of the table, by column. None if the SQL cannot be read. */
    List<Map<String, Asked>> of(Case query, String table) {
        Fingerprint fingerprint = Fingerprint.of(query.sql(), dialect);
        Template template =
                templates.computeIfAbsent(fingerprint.template(), text -> Template.parse(text, dialect, views));
        Map<String, Schema> schemas = new HashMap<>();
        Set<String> names = new HashSet<>();
        for (String name : template.tables()) {
            site.catalog().find(name).ifPresent(history -> {
                schemas.put(name, history.at(query.time()).snapshot().get().schema());
                if (history.name().equals(table)) {
                    names.add(name);
                }
            });
        }
        Bindings bindings = new Bindings(fingerprint.literals(), query.time());
        try {
            return template.statements(schemas).stream()
                    .flatMap(statement -> statement.scans().stream())
                    .filter(scan -> names.contains(scan.table()))
                    .map(scan -> of(scan, bindings))
                    .toList();
        } catch (NotUnderstood | StackOverflowError unreadable) {
            return List.of();
        }
    }

    private Map<String, Asked> of(Scan scan, Bindings bindings) {
        Map<String, Asked> byColumn = new TreeMap<>();
        for (Filter filter : scan.filters()) {
            if (filter.columns().size() == 1) {
                Predicate all =
                        bind(filter, bindings, site.engine() == Engine.GENERIC ? Set.of(Wrapper.DATE) : SEEN_THROUGH);
                if (all.canSkip()) {
                    byColumn.merge(
                            filter.columns().get(0), new Asked(all, bind(filter, bindings, Set.of())), Asked::and);
                }
            }
        }
        return byColumn;
    }

    private Predicate bind(Filter filter, Bindings bindings, Set<Wrapper> allowed) {
        return filter.bind(
                bindings,
                dialect,
                (test, wrappers) -> allowed.containsAll(wrappers) ? test : Predicate.Opaque.HIDDEN_BY_FUNCTION);
    }
}
