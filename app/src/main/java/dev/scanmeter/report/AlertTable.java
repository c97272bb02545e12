package dev.scanmeter.report;

import dev.scanmeter.budget.Alert;
import dev.scanmeter.budget.AlertKind;
import dev.scanmeter.budget.Reading;
import dev.scanmeter.budget.Subject;
import dev.scanmeter.budget.Unit;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The alerts, each as it last stood, with every receiver that has been sent it. */
record AlertTable(Database database) {
    static final String TABLES = """
            CREATE TABLE IF NOT EXISTS alert (
              key TEXT PRIMARY KEY, kind TEXT, rule TEXT, scope TEXT, period TEXT, threshold INTEGER, first_day INTEGER,
              last_day INTEGER, unit TEXT, amount INTEGER, most INTEGER, detail TEXT, raised_at INTEGER, withdrawn INTEGER,
              lasting INTEGER);
            CREATE INDEX IF NOT EXISTS alert_end ON alert (last_day);
            CREATE INDEX IF NOT EXISTS alert_lasting ON alert (lasting) WHERE lasting;
            CREATE TABLE IF NOT EXISTS alert_condition (key TEXT, condition TEXT);
            CREATE INDEX IF NOT EXISTS alert_condition_key ON alert_condition (key);
            CREATE TABLE IF NOT EXISTS alert_receiver (key TEXT, receiver TEXT, PRIMARY KEY (key, receiver)) WITHOUT ROWID;
            """;

    void put(Alert alert) {
        Subject subject = alert.subject();
        Reading reading = alert.reading();
        database.update(
                "REPLACE INTO alert VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                List.of(
                        alert.key(),
                        subject.kind().name(),
                        subject.rule(),
                        subject.scope(),
                        subject.period(),
                        subject.threshold(),
                        subject.days().first().toEpochDay(),
                        subject.days().last().toEpochDay(),
                        reading.unit().name(),
                        reading.amount(),
                        reading.limit(),
                        reading.detail(),
                        alert.raisedAt().toEpochMilli(),
                        alert.withdrawn(),
                        subject.kind().isEpisode() && !alert.withdrawn()));
        database.update("DELETE FROM alert_condition WHERE key = ?", List.of(alert.key()));
        for (Condition condition : subject.runs()) {
            database.update("INSERT INTO alert_condition VALUES (?, ?)", List.of(alert.key(), condition.text()));
        }
        for (String receiver : alert.receivers()) {
            database.update("REPLACE INTO alert_receiver VALUES (?, ?)", List.of(alert.key(), receiver));
        }
    }

    /** Those whose period has any of the days, oldest period first. */
    List<Alert> during(Days days) {
        return database.query(
                "SELECT * FROM alert WHERE first_day <= ? AND last_day >= ? ORDER BY first_day, rule, scope, threshold, key",
                List.of(days.last().toEpochDay(), days.first().toEpochDay()),
                this::read);
    }

    /** The latest of those in the days whose scopes meet all the conditions. A period gives only its highest threshold. */
    List<Alert> latest(Selection selection, int count) {
        List<Object> values = new ArrayList<>(List.of(
                selection.days().last().toEpochDay(), selection.days().first().toEpochDay()));
        selection.conditions().forEach(condition -> values.add(condition.text()));
        values.add(count);
        String inScope = " AND EXISTS (SELECT 1 FROM alert_condition WHERE key = alert.key AND condition = ?)";
        return database.query(
                "SELECT *, MAX(threshold - 1000 * withdrawn) FROM alert WHERE first_day <= ? AND last_day >= ?"
                        + inScope.repeat(selection.conditions().size())
                        + " GROUP BY kind, rule, scope, period ORDER BY first_day DESC, raised_at DESC, key LIMIT ?",
                values,
                this::read);
    }

    /** Those whose period ends on or after a day, and those whose cause still lasts. */
    List<Alert> reaching(LocalDate day) {
        return database.query(
                "SELECT * FROM alert WHERE last_day >= ? UNION SELECT * FROM alert WHERE lasting",
                List.of(day.toEpochDay()),
                this::read);
    }

    private Alert read(ResultSet row) throws SQLException {
        List<String> key = List.of(row.getString("key"));
        Subject subject = new Subject(
                AlertKind.valueOf(row.getString("kind")),
                row.getString("rule"),
                row.getString("scope"),
                row.getString("period"),
                row.getInt("threshold"),
                new Days(LocalDate.ofEpochDay(row.getLong("first_day")), LocalDate.ofEpochDay(row.getLong("last_day"))),
                database.query(
                        "SELECT condition FROM alert_condition WHERE key = ? ORDER BY rowid",
                        key,
                        condition -> Condition.parse(condition.getString(1))));
        return new Alert(
                subject,
                new Reading(
                        Unit.valueOf(row.getString("unit")),
                        row.getLong("amount"),
                        row.getLong("most"),
                        row.getString("detail")),
                Instant.ofEpochMilli(row.getLong("raised_at")),
                row.getBoolean("withdrawn"),
                database.query(
                        "SELECT receiver FROM alert_receiver WHERE key = ?", key, receiver -> receiver.getString(1)));
    }
}
