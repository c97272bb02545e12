package dev.scanmeter.cost;

import dev.scanmeter.model.QueryShape;
import dev.scanmeter.model.Schema;
import dev.scanmeter.sql.Statement;
import dev.scanmeter.sql.Template;
import dev.scanmeter.table.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A template, with what was last worked out for it against a catalog. Threads may race to work out the same thing. */
final class Plan {
    private final Template template;
    private final int length;
    private volatile @Nullable Tables tables;
    private volatile @Nullable Analysis analysis;

    /**
     * The template's tables in one catalog.
     *
     * @param known by the SQL's names
     */
    record Tables(Catalog catalog, Map<String, Source> known, QueryShape shape) {}

    private record Analysis(Map<String, Schema> schemas, List<Statement> statements) {}

    Plan(Template template, int length) {
        this.template = template;
        this.length = length;
    }

    /** Of the template's text. */
    int length() {
        return length;
    }

    Tables tablesIn(Catalog catalog) {
        Tables last = tables;
        if (last != null && last.catalog().equals(catalog)) {
            return last;
        }
        Map<String, Source> known = new HashMap<>();
        template.tables().forEach(name -> Source.in(catalog, name).ifPresent(source -> known.put(name, source)));
        List<String> names = template.tables().stream()
                .map(name ->
                        Optional.ofNullable(known.get(name)).map(Source::name).orElse(name))
                .distinct()
                .sorted()
                .toList();
        QueryShape shape =
                new QueryShape(template.pattern(), names, template.problem().isEmpty());
        Tables found = new Tables(catalog, known, last != null && last.shape().equals(shape) ? last.shape() : shape);
        tables = found;
        return found;
    }

    /** Throws {@link dev.scanmeter.sql.NotUnderstood}. */
    List<Statement> statements(Map<String, Schema> schemas) {
        Analysis last = analysis;
        if (last == null || !last.schemas().equals(schemas)) {
            last = new Analysis(schemas, template.statements(schemas));
            analysis = last;
        }
        return last.statements();
    }
}
