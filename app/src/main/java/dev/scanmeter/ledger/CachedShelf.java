package dev.scanmeter.ledger;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Remembers what was read, and what was absent: batch after batch is about the same few days. Writes go through. */
public final class CachedShelf<K, V> implements Shelf<K, V> {
    private final Shelf<K, V> shelf;
    private final Cache<K, Optional<V>> recent;

    public CachedShelf(Shelf<K, V> shelf, int entries) {
        this.shelf = shelf;
        recent = Caffeine.newBuilder()
                .maximumSize(entries)
                .executor(Runnable::run)
                .build();
    }

    @Override
    public @Nullable V get(K key) {
        return recent.get(key, absent -> Optional.ofNullable(shelf.get(absent))).orElse(null);
    }

    @Override
    public void put(K key, V value) {
        shelf.put(key, value);
        recent.put(key, Optional.of(value));
    }

    @Override
    public void remove(K key) {
        shelf.remove(key);
        recent.invalidate(key);
    }

    @Override
    public void forEach(BiConsumer<K, V> visitor) {
        shelf.forEach(visitor);
    }

    @Override
    public void forEachFrom(LocalDate day, BiPredicate<K, V> visitor) {
        shelf.forEachFrom(day, visitor);
    }
}
