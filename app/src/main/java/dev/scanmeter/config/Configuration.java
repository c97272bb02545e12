package dev.scanmeter.config;

import dev.scanmeter.budget.AlertRules;
import dev.scanmeter.cost.Warehouse;
import dev.scanmeter.logs.AttributionRules;
import dev.scanmeter.logs.LogMapping;
import dev.scanmeter.model.Dimension;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * All the settings, checked.
 *
 * @param zone where days and months begin
 * @param kafka settings for every Kafka client, which may hold secrets
 * @param warehouses at least one; a run that names none goes to the first
 * @param publicUrl where people reach the monitor, for the links in notifications
 * @param labelKeys the labels that spend is divided by, in lower case
 * @param reloadTables how often the monitor looks at the tables' sources; empty if only at its start
 * @param retentionDays empty if nothing may expire
 */
public record Configuration(
        ZoneId zone,
        Map<String, String> kafka,
        TopicSettings topics,
        List<WarehouseSettings> warehouses,
        List<FeedSettings> feeds,
        List<LogMapping> logFormats,
        AttributionRules attribution,
        List<TileSettings> tiles,
        AlertRules alerts,
        List<ReceiverSettings> receivers,
        Optional<URI> publicUrl,
        Set<String> labelKeys,
        Optional<Duration> reloadTables,
        OptionalInt retentionDays) {
    private static final List<String> KEYS = List.of(
            "timezone",
            "kafka",
            "topics",
            "warehouses",
            "feeds",
            "log_formats",
            "attribution",
            "tiles",
            "budgets",
            "alerts",
            "blind",
            "receivers",
            "notify_late",
            "public_url",
            "labels",
            "reload_tables",
            "retention_days");
    private static final ZoneId DEFAULT_ZONE = ZoneId.of("UTC");
    private static final Set<String> DEFAULT_LABELS = Set.of("team");
    private static final Duration RELOAD_TABLES = Duration.ofMinutes(5);
    private static final int MAX_RETENTION_DAYS = 36_500;

    public Configuration {
        kafka = Map.copyOf(kafka);
        warehouses = List.copyOf(warehouses);
        feeds = List.copyOf(feeds);
        logFormats = List.copyOf(logFormats);
        tiles = List.copyOf(tiles);
        receivers = List.copyOf(receivers);
        labelKeys = Collections.unmodifiableSet(new TreeSet<>(labelKeys));
    }

    /** What applies with no file: a warehouse for each engine at its list prices, and no tables or budgets. */
    public static Configuration defaults() {
        return new Configuration(
                DEFAULT_ZONE,
                Map.of(),
                TopicSettings.USUAL,
                WarehouseSettings.defaults(),
                List.of(),
                List.of(),
                AttributionRules.NONE,
                List.of(),
                AlertsSection.defaults(),
                List.of(),
                Optional.empty(),
                DEFAULT_LABELS,
                Optional.of(RELOAD_TABLES),
                OptionalInt.empty());
    }

    /** Throws an {@link dev.scanmeter.model.InputException} that names the file and line of the first mistake. */
    public static Configuration load(Path file) {
        return load(file, System.getenv());
    }

    static Configuration load(Path file, Map<String, String> environment) {
        return new YamlFile(file, environment)
                .root()
                .map(root -> read(root.section(KEYS)))
                .orElseGet(Configuration::defaults);
    }

    /** The warehouses without their tables' sources. */
    public List<Warehouse> pricedWarehouses() {
        return warehouses.stream().map(WarehouseSettings::warehouse).toList();
    }

    /** Leaves out the Kafka settings, which may hold secrets. */
    @Override
    public String toString() {
        return "Configuration"
                + List.of(zone, warehouses, tiles, alerts, receivers, publicUrl, labelKeys, retentionDays);
    }

    private static Configuration read(Section root) {
        List<WarehouseSettings> warehouses = root.distinct(
                "warehouses",
                "name",
                WarehouseSettings::read,
                entry -> entry.warehouse().name());
        List<ReceiverSettings> receivers = ReceiverSection.readAll(root);
        AlertRules alerts = AlertsSection.read(
                root, receivers.stream().map(ReceiverSettings::name).toList());
        AttributionRules attribution =
                root.optional("attribution").map(AttributionSection::read).orElse(AttributionRules.NONE);
        return new Configuration(
                root.optional("timezone").map(Values::zone).orElse(DEFAULT_ZONE),
                root.optional("kafka").map(Configuration::kafka).orElse(Map.of()),
                root.optional("topics").map(TopicSettings::read).orElse(TopicSettings.USUAL),
                warehouses.isEmpty() ? WarehouseSettings.defaults() : warehouses,
                root.distinct("feeds", "name", FeedSettings::read, FeedSettings::name),
                root.distinct("log_formats", "name", MappingSection::read, LogMapping::name),
                attribution,
                root.distinct(
                        "tiles",
                        "dashboard and tile",
                        TileSettings::read,
                        tile -> tile.dashboard() + "\n" + tile.tile()),
                alerts,
                receivers,
                root.optional("public_url").map(Values::url),
                labelKeys(root, alerts, attribution),
                Values.unlessOff(root.optional("reload_tables"), Values::duration, RELOAD_TABLES),
                root.optional("retention_days")
                        .map(days -> OptionalInt.of(Values.positive(days, MAX_RETENTION_DAYS, "days")))
                        .orElse(OptionalInt.empty()));
    }

    /** Kafka writes a list with commas. */
    private static Map<String, String> kafka(Setting section) {
        return section.entries().values().stream().collect(Collectors.toMap(Setting::key, setting -> {
            List<Setting> items = setting.hasValue() ? setting.items() : List.of(setting);
            return items.stream().map(Setting::text).collect(Collectors.joining(","));
        }));
    }

    private static Set<String> labelKeys(Section root, AlertRules alerts, AttributionRules attribution) {
        SortedSet<String> keys = new TreeSet<>(root.optional("labels").isPresent() ? Set.of() : DEFAULT_LABELS);
        root.names("labels").forEach(key -> keys.add(key.toLowerCase(Locale.ROOT)));
        alerts.dimensions()
                .filter(dimension -> dimension.kind() == Dimension.Kind.LABEL)
                .forEach(dimension -> keys.add(dimension.labelKey()));
        attribution.rules().forEach(rule -> keys.addAll(rule.labels().keySet()));
        return keys;
    }
}
