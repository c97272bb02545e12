package dev.scanmeter.cost;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Fingerprint;
import dev.scanmeter.sql.Template;
import dev.scanmeter.sql.Views;
import java.util.function.ToIntFunction;

/**
 * Prepares SQL as cheaply as its novelty allows. A text seen before is one look-up; a new comment is lexed; new
 * literals are bound to a plan; only a new template is parsed. Each level is bounded by an estimate of its bytes.
 */
final class QueryCache {
    private static final long BYTES_PER_LEVEL = 64L << 20;
    private static final int BYTES_PER_ENTRY = 1024;
    /** An entry keeps its literals and its plan alive, which are several times the size of the text. */
    private static final int BYTES_PER_CHARACTER = 8;

    private final Dialect dialect;
    private final Views views;
    private final Cache<String, PreparedQuery> byText = bounded(String::length);
    private final Cache<Fingerprint, PreparedQuery> byFingerprint = bounded(QueryCache::length);
    private final Cache<String, Plan> byTemplate = bounded(String::length);

    QueryCache(Dialect dialect, Views views) {
        this.views = views;
        this.dialect = dialect;
    }

    PreparedQuery prepare(String sql) {
        PreparedQuery query = byText.getIfPresent(sql);
        if (query == null) {
            query = byFingerprint.get(Fingerprint.of(sql, dialect), this::bind);
            byText.put(sql, query);
        }
        return query;
    }

    private PreparedQuery bind(Fingerprint fingerprint) {
        Plan plan =
                byTemplate.get(fingerprint.template(), template -> new Plan(Template.parse(template, dialect, views)));
        return new PreparedQuery(plan, fingerprint.literals());
    }

    private static int length(Fingerprint fingerprint) {
        return fingerprint.template().length()
                + fingerprint.literals().stream()
                        .mapToInt(literal -> literal.text().length())
                        .sum();
    }

    private static <K, V> Cache<K, V> bounded(ToIntFunction<K> characters) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(BYTES_PER_LEVEL)
                .<K, V>weigher((key, value) -> (int) Math.min(
                        Integer.MAX_VALUE, BYTES_PER_ENTRY + (long) BYTES_PER_CHARACTER * characters.applyAsInt(key)))
                .build();
    }
}
