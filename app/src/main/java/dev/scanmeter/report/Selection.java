package dev.scanmeter.report;

import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import java.util.List;

/** The runs that a question is about. */
public record Selection(Days days, List<Condition> conditions) {
    public Selection {
        conditions = List.copyOf(conditions);
    }

    public static Selection of(Days days) {
        return new Selection(days, List.of());
    }
}
