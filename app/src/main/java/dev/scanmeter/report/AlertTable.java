package dev.scanmeter.report;

import dev.scanmeter.budget.Alert;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Money;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** The alerts, each as it last stood. */
record AlertTable(Database database) {
    static final String TABLES = """
            CREATE TABLE IF NOT EXISTS alert (
              key TEXT PRIMARY KEY, budget TEXT, scope TEXT, period TEXT, threshold INTEGER, first_day INTEGER,
              last_day INTEGER, spend INTEGER, budget_limit INTEGER, raised_at INTEGER, withdrawn INTEGER);
            CREATE TABLE IF NOT EXISTS alert_condition (key TEXT, condition TEXT, PRIMARY KEY (key, condition)) WITHOUT ROWID;
            """;

    void put(Alert alert) {
        database.update(
                "REPLACE INTO alert VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                List.of(
                        alert.key(),
                        alert.budget(),
                        alert.scope(),
                        alert.period(),
                        alert.threshold(),
                        alert.days().first().toEpochDay(),
                        alert.days().last().toEpochDay(),
                        alert.spend().nanos(),
                        alert.limit().nanos(),
                        alert.raisedAt().toEpochMilli(),
                        alert.withdrawn()));
        database.update("DELETE FROM alert_condition WHERE key = ?", List.of(alert.key()));
        for (Condition condition : alert.runs()) {
            database.update("REPLACE INTO alert_condition VALUES (?, ?)", List.of(alert.key(), condition.text()));
        }
    }

    /** Those whose period has any of the days, oldest period first. */
    List<Alert> during(Days days) {
        return database.query(
                "SELECT * FROM alert WHERE first_day <= ? AND last_day >= ? ORDER BY first_day, budget, scope, threshold",
                List.of(days.last().toEpochDay(), days.first().toEpochDay()),
                this::read);
    }

    private Alert read(ResultSet row) throws SQLException {
        return new Alert(
                row.getString("budget"),
                row.getString("scope"),
                row.getString("period"),
                row.getInt("threshold"),
                new Days(LocalDate.ofEpochDay(row.getLong("first_day")), LocalDate.ofEpochDay(row.getLong("last_day"))),
                database.query(
                        "SELECT condition FROM alert_condition WHERE key = ?",
                        List.of(row.getString("key")),
                        condition -> Condition.parse(condition.getString(1))),
                new Money(row.getLong("spend")),
                new Money(row.getLong("budget_limit")),
                Instant.ofEpochMilli(row.getLong("raised_at")),
                row.getBoolean("withdrawn"));
    }
}
