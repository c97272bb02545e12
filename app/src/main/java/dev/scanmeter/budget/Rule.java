package dev.scanmeter.budget;

import dev.scanmeter.model.Period;
import dev.scanmeter.model.Usage;
import java.time.LocalDate;
import java.util.List;

/** Judges spend. The watch keeps an account for each of its scopes and periods, and shows it those that change. */
public sealed interface Rule permits Budget, ForecastRule, SpikeRule, NewPatternRule {
    String name();

    Scopes scopes();

    Period period();

    /** The receivers' names. */
    List<String> receivers();

    /** Whether an account that went from the one figure to the other could raise or withdraw an alert. */
    default boolean isMovedBy(String scope, Usage before, Usage after) {
        return true;
    }

    void review(String scope, LocalDate firstDay, Review review);
}
