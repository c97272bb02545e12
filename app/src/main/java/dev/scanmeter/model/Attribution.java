package dev.scanmeter.model;

import java.util.Map;

/**
 * Whose run it is. Text that is not known is empty.
 *
 * @param labels only those that are dimensions of reports and budgets
 */
public record Attribution(
        Source source, String dashboard, String tile, String user, String project, Map<String, String> labels) {

    /** Where the dashboard's name came from, weakest first. */
    public enum Source {
        NONE,
        PARENT,
        TOOL_MARK,
        DASHBOARD_KEY,
        RUN
    }

    public Attribution {
        labels = Map.copyOf(labels);
    }
}
