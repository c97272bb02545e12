package dev.scanmeter.config;

import dev.scanmeter.catalog.TablePattern;
import dev.scanmeter.catalog.TableSource;
import dev.scanmeter.catalog.iceberg.IcebergCatalog;
import dev.scanmeter.catalog.iceberg.IcebergDirectory;
import dev.scanmeter.table.Names;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a table's {@code iceberg}: a path, or a REST catalog. No error shows a value, since any may be a secret. */
final class IcebergSection {
    private static final List<String> KEYS = List.of("catalog", "token", "warehouse", "table", "properties");

    private IcebergSection() {}

    static TableSource read(String name, Setting setting) {
        if (setting.isMapping()) {
            Section section = setting.section(KEYS);
            return new IcebergCatalog(
                    name, url(section.required("catalog")), table(name, setting, section), properties(section));
        }
        if (setting.name().matches("(?s)\\w{2,}://.*")) {
            throw setting.error("iceberg must be a local path, or a REST catalog as {catalog: URL, token: ...}");
        }
        return new IcebergDirectory(name, setting.path());
    }

    private static URI url(Setting setting) {
        URI url = Values.url(setting);
        if (url.getUserInfo() != null || url.getRawQuery() != null || url.getRawFragment() != null) {
            throw setting.error("catalog must be a URL without a login or a query; use token and warehouse for those");
        }
        return URI.create(url.toString().replaceFirst("(/v1(/config)?)?/*$", ""));
    }

    private static String table(String name, Setting whole, Section section) {
        Setting place = section.optional("table").orElse(whole);
        String table = section.optional("table").map(Setting::name).orElse(Names.normal(name));
        if (!table.matches("[^.\\p{Cntrl}]+(\\.[^.\\p{Cntrl}]+)+")) {
            throw place.error("a catalog needs the table's namespace too, as in table: shop.orders or shop.*");
        }
        if (new TablePattern(table).isPattern() != new TablePattern(name).isPattern()) {
            throw place.error("name and table must both end in *, or neither");
        }
        return table;
    }

    private static Map<String, String> properties(Section section) {
        Map<String, String> properties = new HashMap<>();
        section.optional("properties").map(Setting::entries).orElse(Map.of()).forEach((key, value) -> {
            if (key.contains(":")) {
                throw section.required("properties").error("each of the properties needs a space after its colon");
            }
            properties.put(key, value.text().strip());
        });
        section.optional("warehouse").ifPresent(warehouse -> properties.put("warehouse", warehouse.name()));
        section.optional("token").ifPresent(token -> {
            String value = token.text().strip().replaceFirst("(?i)^Bearer +", "");
            if (!value.matches("[!-~]+")) {
                throw token.error("token must be one word of ASCII text, and not empty");
            }
            properties.put("token", value);
        });
        return properties;
    }
}
