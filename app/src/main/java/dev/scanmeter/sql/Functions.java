package dev.scanmeter.sql;

import dev.scanmeter.model.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The functions that can be worked out, by name. Each throws where it has no sure answer. */
final class Functions {
    private final Map<String, Function<Arguments, Value>> byName = new HashMap<>();

    Functions() {
        Logic.define(this);
        Arithmetic.define(this);
        Texts.define(this);
        Casts.define(this);
        Times.define(this);
        Calendar.define(this);
        TimeParts.define(this);
        TimeFormats.define(this);
    }

    /** A function, under names that spaces separate, which gives null if any argument is null. */
    void strict(String names, Function<Arguments, Value> function) {
        for (String name : names.split(" ", 0)) {
            seeingNulls(name, given -> given.values().contains(Value.NULL) ? Value.NULL : function.apply(given));
        }
    }

    void seeingNulls(String name, Function<Arguments, Value> function) {
        byName.put(name, function);
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    Value apply(String name, Arguments given) {
        return Optional.ofNullable(byName.get(name)).orElseThrow().apply(given);
    }
}
