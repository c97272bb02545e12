package dev.scanmeter.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Dimension;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Something to ask of the totals. The API and the offline commands both answer it with this same code. */
public interface Question {
    /** The JSON answer, with its {@code rows} and their {@code count}. */
    JsonNode answer(Spending spending, Sites sites);

    /** How to show an answer to people. */
    List<Part> parts(JsonNode answer);

    /** Whether the answer needs a sample of each pattern's SQL. */
    default boolean needsSamples() {
        return false;
    }

    /** Whether the answer needs the budgets and other rules to have been checked. */
    default boolean needsAlerts() {
        return false;
    }

    /** The labels that runs must have kept for the answer to be right. */
    default Set<String> labelKeys() {
        return Set.of();
    }

    /** Whether the answer lists runs one by one. */
    default boolean listsRuns() {
        return false;
    }

    static Set<String> labelKeysOf(List<Condition> conditions, Stream<Dimension> more) {
        return Stream.concat(conditions.stream().map(Condition::dimension), more)
                .filter(dimension -> dimension.kind() == Dimension.Kind.LABEL)
                .map(Dimension::labelKey)
                .collect(Collectors.toUnmodifiableSet());
    }
}
