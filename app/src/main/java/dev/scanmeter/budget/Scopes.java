package dev.scanmeter.budget;

import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Profile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs that a rule covers, and how it divides them.
 *
 * @param each the dimension whose every key is a scope; null for one scope
 */
public record Scopes(@Nullable Dimension each, List<Condition> where) {
    static final String TOTAL = "total";

    public Scopes {
        where = List.copyOf(where);
    }

    /** The name of the one scope, where there is no {@code each}. */
    public String only() {
        return where.isEmpty() ? TOTAL : where.stream().map(Condition::key).collect(Collectors.joining(", "));
    }

    public Stream<Dimension> dimensions() {
        return Stream.concat(Stream.ofNullable(each), where.stream().map(Condition::dimension));
    }

    Optional<String> scopeOf(Profile profile) {
        if (!where.isEmpty() && !Condition.allow(where, condition -> condition.matches(profile))) {
            return Optional.empty();
        }
        return Optional.of(each == null ? only() : each.keyOf(profile));
    }

    /** What selects a scope's runs, with the scope's own condition last. */
    List<Condition> runsOf(String scope) {
        Dimension dimension = each;
        if (dimension == null) {
            return where;
        }
        return Stream.concat(
                        where.stream()
                                .filter(condition -> !condition.dimension().equals(dimension)),
                        Stream.of(new Condition(dimension, scope)))
                .toList();
    }
}
