package dev.scanmeter.bench.input;

import java.util.function.Function;

/** What the runs topic carries in a race. */
public enum Workload {
    REPEATED("2,000 SQL texts", 3_000_000, event -> event.asRun(event.sql())),
    VARYING(
            "A unique comment and varying literals in every query",
            3_000_000,
            event -> event.asRun("-- Metabase:: userID: " + event.noise() % 500 + " queryType: native queryHash: "
                    + event.id().toString().replace("-", "") + "\\n" + event.filteredSql())),
    BIGQUERY("BigQuery audit entries", 2_000_000, new Form("bigquery-audit.json")),
    TRINO("Trino events", 600_000, new Form("trino-event.json"));

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // The spellings keep no state.
    private final Function<Event, String> spelling;

    private final int records;

    Workload(String title, int records, Function<Event, String> spelling) {
        this.title = title;
        this.records = records;
        this.spelling = spelling;
    }

    public String title() {
        return title;
    }

    public int records() {
        return records;
    }

    public Log log(int count) {
        return new Log(spelling, count);
    }
}
