package dev.scanmeter.config;

import dev.scanmeter.files.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A mapping with a fixed set of keys, in any letter case. Any other key is an error. */
final class Section {
    private static final int MAX_TYPOS = 2;

    private final Setting whole;
    private final Map<String, Setting> settings = new HashMap<>();

    Section(Setting whole, List<String> keys) {
        this.whole = whole;
        whole.entries().forEach((written, setting) -> {
            String key = Names.key(written);
            if (!keys.contains(key)) {
                // Without a space after its colon, a value is part of the key, and may be a secret.
                String shown = written.replaceAll("(?s):.+", ":...");
                throw setting.error("unknown key " + shown + " in " + whole.key() + "; " + advice(key, keys));
            }
            if (settings.put(key, setting) != null) {
                throw setting.error(key + " is set twice");
            }
        });
    }

    Optional<Setting> optional(String key) {
        return Optional.ofNullable(settings.get(key));
    }

    Setting required(String key) {
        return optional(key).orElseThrow(() -> whole.error("this entry of " + whole.key() + " has no " + key));
    }

    /** Empty if the key is absent. */
    List<Setting> items(String key) {
        return optional(key).map(Setting::items).orElse(List.of());
    }

    List<String> names(String key) {
        return items(key).stream().map(Setting::name).toList();
    }

    /** Reads a list whose entries must differ in what {@code identity} gives, in more than letter case. */
    <T> List<T> distinct(String key, String what, Function<Setting, T> reader, Function<T, String> identity) {
        Set<String> seen = new HashSet<>();
        return items(key).stream()
                .map(item -> {
                    T entry = reader.apply(item);
                    if (!seen.add(identity.apply(entry).toLowerCase(Locale.ROOT))) {
                        throw item.error("this entry of " + key + " has the same " + what + " as an earlier one");
                    }
                    return entry;
                })
                .toList();
    }

    private static String advice(String unknown, List<String> keys) {
        if (unknown.contains(":")) {
            return "put a space after the colon";
        }
        return keys.stream()
                .filter(key -> distance(unknown, key) <= MAX_TYPOS || key.startsWith(unknown))
                .min(Comparator.comparingInt(key -> distance(unknown, key)))
                .map(key -> "did you mean " + key + "?")
                .orElse("the keys are " + String.join(", ", keys));
    }

    /** The fewest letters to add, drop or change. */
    private static int distance(String from, String to) {
        int[] previous = IntStream.rangeClosed(0, to.length()).toArray();
        for (int row = 0; row < from.length(); row++) {
            int[] current = new int[previous.length];
            current[0] = row + 1;
            for (int column = 0; column < to.length(); column++) {
                int change = previous[column] + (from.charAt(row) == to.charAt(column) ? 0 : 1);
                current[column + 1] = Math.min(change, Math.min(previous[column + 1], current[column]) + 1);
            }
            previous = current;
        }
        return previous[to.length()];
    }
}
