package dev.scanmeter.config;

import dev.scanmeter.table.Names;
import java.util.List;

/**
 * What the configuration says of one chart.
 *
 * @param uses the columns that the chart really shows, in lower case
 */
public record TileSettings(String dashboard, String tile, List<String> uses) {
    private static final List<String> KEYS = List.of("dashboard", "tile", "uses");

    public TileSettings {
        uses = List.copyOf(uses);
    }

    static TileSettings read(Setting entry) {
        Section tile = entry.section(KEYS);
        return new TileSettings(
                tile.required("dashboard").name(),
                tile.required("tile").name(),
                tile.required("uses").items().stream()
                        .map(Setting::name)
                        .map(Names::normal)
                        .toList());
    }
}
