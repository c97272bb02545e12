package dev.scanmeter.grafana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The figures that one dashboard's panels show, each under its row's text and its column. */
final class Panels {
    private final JsonNode panels;
    private final Set<String> unchecked = new HashSet<>();

    Panels(JsonNode panels) {
        this.panels = panels;
        panels.fieldNames().forEachRemaining(unchecked::add);
    }

    Panels shows(String title, double figure) {
        assertThat(figures(title).values())
                .as(title)
                .singleElement()
                .satisfies(shown -> assertThat(shown).as(title).isCloseTo(figure, within(1e-6)));
        return this;
    }

    /** These and no others, leaving zeros aside. */
    Panels shows(String title, Map<String, Double> expected) {
        Map<String, Double> shown = figures(title);
        shown.values().removeIf(figure -> figure == 0);
        assertThat(shown.keySet()).as(title).containsExactlyInAnyOrderElementsOf(expected.keySet());
        expected.forEach((name, figure) ->
                assertThat(shown.get(name)).as(title + ": " + name).isCloseTo(figure, within(1e-6)));
        return this;
    }

    /** For figures that depend on the clock or the machine. */
    Panels showsBetween(String title, int count, double least, double most) {
        assertThat(figures(title).values())
                .as(title)
                .hasSize(count)
                .allSatisfy(shown -> assertThat(shown).as(title).isBetween(least, most));
        return this;
    }

    Map<String, Double> figures(String title) {
        unchecked.remove(title);
        Map<String, Double> figures = new HashMap<>();
        panels.required(title)
                .properties()
                .forEach(
                        figure -> figures.put(figure.getKey(), figure.getValue().asDouble()));
        return figures;
    }

    void andNothingElse() {
        assertThat(unchecked).as("panels with no expectation").isEmpty();
    }
}
