package dev.scanmeter.logs.marks;

import dev.scanmeter.files.Names;
import dev.scanmeter.logs.Limits;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The keys and values of one carrier: a run's labels, its tag or one of its comments. */
final class Mark {
    /** The key that names the tool, where the mark says which wrote it. */
    static final String CLIENT = "client";

    private final Map<String, String> values = new HashMap<>();

    /** Keys match in any letter case, and with spaces or hyphens for underscores. The first value stays. */
    void put(String key, String value) {
        values.putIfAbsent(spelling(key), value);
    }

    /** The first usable value among these lower-case keys, cleaned; empty if there is none. */
    String get(String... keys) {
        for (String key : keys) {
            String value = values.get(key);
            String name = value == null ? "" : Names.clean(value);
            if (!name.isEmpty() && name.length() <= Limits.NAME_LENGTH) {
                return name;
            }
        }
        return "";
    }

    boolean isFrom(String tool) {
        return tool.equalsIgnoreCase(values.get(CLIENT));
    }

    static String spelling(String key) {
        return key.strip().toLowerCase(Locale.ROOT).replace('-', '_').replace(' ', '_');
    }
}
