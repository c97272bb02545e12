package dev.scanmeter.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogTest {
    @ParameterizedTest
    @CsvSource({
        "`EU.Orders`, eu.orders",
        "acme.eu.orders, eu.orders",
        "acme.shop.stores, stores",
        "items, eu.items",
        "orders,",
        "us.items,",
        "tems,"
    })
    void shouldMatchANameByAUniqueEnding(String written, String found) {
        Catalog catalog = Catalog.EMPTY;
        for (String name : List.of("eu.orders", "us.orders", "eu.items", "Stores")) {
            catalog = catalog.with(name, Instant.EPOCH, withColumn("a"));
        }

        assertThat(catalog.find(written).map(History::name).orElse(null)).isEqualTo(found);
    }

    @ParameterizedTest
    @CsvSource({"5, first", "19, first", "20, second", "99, second"})
    void shouldUseTheNewestSnapshotAtTheTimeElseTheOldest(long second, String column) {
        Catalog catalog = Catalog.EMPTY
                .with("t", Instant.ofEpochSecond(20), withColumn("replaced"))
                .with("t", Instant.ofEpochSecond(10), withColumn("first"))
                .with("T", Instant.ofEpochSecond(20), withColumn("second"));
        History.Version version = catalog.find("t").orElseThrow().at(Instant.ofEpochSecond(second));

        assertThat(version.snapshot().get().columns()).containsExactly(column);
    }

    private static Supplier<Snapshot> withColumn(String name) {
        return () -> Snapshot.builder(List.of(name), Layout.NONE).build();
    }
}
