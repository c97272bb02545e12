package dev.scanmeter.report;

import dev.scanmeter.advice.Site;
import dev.scanmeter.config.Configuration;
import dev.scanmeter.config.TileSettings;
import dev.scanmeter.config.WarehouseSettings;
import dev.scanmeter.cost.Coster;
import dev.scanmeter.cost.Engine;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.model.InputException;
import dev.scanmeter.table.Catalog;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The configured warehouses with their tables, for questions that need more than the totals. Thread-safe. */
public final class Sites {
    private final Configuration configuration;
    private final Function<String, Catalog> catalogs;
    private final Map<String, Coster> costers = new ConcurrentHashMap<>();
    private final Map<List<String>, List<String>> uses;

    /** The function gives a warehouse's tables as they now are, by its name. */
    public Sites(Configuration configuration, Function<String, Catalog> catalogs) {
        this.configuration = configuration;
        this.catalogs = catalogs;
        uses = configuration.tiles().stream()
                .collect(Collectors.toMap(tile -> keyOf(tile.dashboard(), tile.tile()), TileSettings::uses));
    }

    public Configuration configuration() {
        return configuration;
    }

    public List<Warehouse> warehouses() {
        return configuration.pricedWarehouses();
    }

    /** The one that a user names, or else the first. */
    public Site chosen(Optional<String> name) {
        return configured(name)
                .orElseThrow(() -> new InputException("The warehouse must be one of "
                        + warehouses().stream().map(Warehouse::name).collect(Collectors.joining(", ")) + ", not '"
                        + name.orElse("") + "'."));
    }

    /** The one that runs were counted under. A vendor's log may have been priced at the list prices of an engine. */
    public Site of(String name) {
        return configured(Optional.of(name)).orElseGet(() -> {
            Engine engine = Arrays.stream(Engine.values())
                    .filter(each -> each.label().equals(name))
                    .findFirst()
                    .orElse(Engine.GENERIC);
            return site(new WarehouseSettings(new Warehouse(name, engine, List.of()), List.of(), Map.of()));
        });
    }

    /** The columns that a tile really shows; empty if the configuration does not say. */
    public List<String> usesOf(String dashboard, String tile) {
        return uses.getOrDefault(keyOf(dashboard, tile), List.of());
    }

    private Optional<Site> configured(Optional<String> name) {
        return configuration.warehouses().stream()
                .filter(settings ->
                        name.map(settings.warehouse().name()::equalsIgnoreCase).orElse(true))
                .findFirst()
                .map(this::site);
    }

    private Site site(WarehouseSettings settings) {
        Warehouse warehouse = settings.warehouse();
        Coster coster =
                costers.computeIfAbsent(warehouse.name(), unused -> new Coster(warehouse, configuration.zone()));
        return new Site(warehouse, coster, catalogs.apply(warehouse.name()), settings.derived(), configuration.zone());
    }

    private static List<String> keyOf(String dashboard, String tile) {
        return List.of(dashboard.toLowerCase(Locale.ROOT), tile.toLowerCase(Locale.ROOT));
    }
}
