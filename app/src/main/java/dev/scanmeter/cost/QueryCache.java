package dev.scanmeter.cost;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.scanmeter.model.Digest;
import dev.scanmeter.sql.Dialect;
import dev.scanmeter.sql.Fingerprint;
import dev.scanmeter.sql.Template;
import dev.scanmeter.sql.Views;
import java.util.function.ToIntFunction;

/**
 * Prepares SQL as cheaply as its novelty allows. A text that repeats is one look-up; a new comment is lexed; new
 * literals are bound to a plan; only a new template is parsed. Each level is bounded by an estimate of its bytes.
 */
final class QueryCache {
    private static final long BYTES_PER_LEVEL = 64L << 20;
    private static final int BYTES_PER_ENTRY = 1024;

    /** An entry keeps its literals and its plan alive, which are several times the size of the text. */
    private static final int BYTES_PER_CHARACTER = 8;

    private static final int KEPT_AT_FIRST_SIGHT = 4096;

    private final Dialect dialect;
    private final Views views;
    private final Cache<Digest, PreparedQuery> byText = bounded(PreparedQuery::length);
    private final Cache<Fingerprint, PreparedQuery> byFingerprint = bounded(PreparedQuery::length);
    private final Cache<String, Plan> byTemplate = bounded(Plan::length);
    private final Sightings texts = new Sightings();
    private final Sightings fingerprints = new Sightings();

    QueryCache(Dialect dialect, Views views) {
        this.views = views;
        this.dialect = dialect;
    }

    PreparedQuery prepare(String sql) {
        Digest text = Digest.of(sql);
        PreparedQuery query = byText.getIfPresent(text);
        if (query == null) {
            Fingerprint fingerprint = Fingerprint.of(sql, dialect);
            query = byFingerprint.getIfPresent(fingerprint);
            if (query == null) {
                query = bind(fingerprint);
                if (byFingerprint.estimatedSize() < KEPT_AT_FIRST_SIGHT
                        || fingerprints.isRepeat(fingerprint.hashCode())) {
                    byFingerprint.put(fingerprint, query);
                }
            }
            if (texts.isRepeat(text.hashCode())) {
                byText.put(text, query);
            }
        }
        return query;
    }

    private PreparedQuery bind(Fingerprint fingerprint) {
        Plan plan = byTemplate.get(
                fingerprint.template(),
                template -> new Plan(Template.parse(template, dialect, views), template.length()));
        return new PreparedQuery(plan, fingerprint.literals());
    }

    private static <K, V> Cache<K, V> bounded(ToIntFunction<V> characters) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(BYTES_PER_LEVEL)
                .<K, V>weigher((key, value) -> (int) Math.min(
                        Integer.MAX_VALUE, BYTES_PER_ENTRY + (long) BYTES_PER_CHARACTER * characters.applyAsInt(value)))
                .build();
    }

    /**
     * Recent hashes. Many tools never send a text twice, and keeping each one would cost more than lexing it. Threads
     * may race here: a wrong answer only keeps an entry sooner or later.
     */
    private static final class Sightings {
        private final int[] hashes = new int[1 << 16];

        boolean isRepeat(int hash) {
            int slot = (hash ^ hash >>> 16) & (hashes.length - 1);
            boolean seen = hashes[slot] == hash;
            hashes[slot] = hash;
            return seen;
        }
    }
}
