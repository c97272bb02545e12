package dev.scanmeter.cli;

import dev.scanmeter.report.Parameters;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's options, gathered under the names that the API gives them. */
final class Flags {
    private final Map<String, List<String>> values = new LinkedHashMap<>();

    /** Null is for an option that was not given. */
    Flags set(String name, @Nullable String value) {
        return value == null ? this : setAll(name, List.of(value));
    }

    Flags setAll(String name, List<String> given) {
        values.put(name, given);
        return this;
    }

    Parameters parameters() {
        return new Parameters(values);
    }
}
