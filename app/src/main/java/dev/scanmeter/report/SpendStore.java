package dev.scanmeter.report;

import dev.scanmeter.budget.Alert;
import dev.scanmeter.config.FeedSettings;
import dev.scanmeter.ledger.CostedRun;
import dev.scanmeter.ledger.Sampled;
import dev.scanmeter.ledger.Total;
import dev.scanmeter.model.Usage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A copy of the spend, alerts and feeds topics that can be queried. One thread writes to it; readers see only what that
 * thread has committed. It holds nothing that the topics do not, so a new layout takes a new file and is filled again.
 */
public final class SpendStore implements AutoCloseable {
    private static final int LAYOUT = 2;
    private static final List<String> FIGURES =
            List.of("runs", "scanned", "billed", "cost", "blocks_read", "blocks_total", "work", "checked", "modelled");
    private static final String TABLES = """
            CREATE TABLE IF NOT EXISTS spend (day INTEGER, profile INTEGER, FIGURES, PRIMARY KEY (day, profile)) WITHOUT ROWID;
            CREATE TABLE IF NOT EXISTS run (
              utc_day INTEGER, home TEXT, run_id TEXT, finished_at INTEGER, day INTEGER, profile INTEGER, FIGURES,
              PRIMARY KEY (utc_day, home, run_id));
            CREATE INDEX IF NOT EXISTS run_day ON run (day);
            CREATE TABLE IF NOT EXISTS tally (day INTEGER PRIMARY KEY, duplicates INTEGER, ignored INTEGER, rejected INTEGER);
            CREATE TABLE IF NOT EXISTS position (topic TEXT PRIMARY KEY, next INTEGER);
            """.replace("FIGURES", String.join(" INTEGER, ", FIGURES) + " INTEGER");

    private static final String PUT_SPEND =
            "INSERT INTO spend VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET "
                    + MonthSums.each(FIGURES, "%1$s = excluded.%1$s");

    private final String file;
    private final Database database;
    private final ProfileTable profiles;
    private final AlertTable alerts;

    private SpendStore(String file) {
        this.file = file;
        database = new Database(file);
        database.script(TABLES
                + MonthSums.tables(FIGURES)
                + ProfileTable.TABLES
                + AlertTable.TABLES
                + FeedTable.TABLES
                + SampleTable.TABLES);
        database.commit();
        profiles = new ProfileTable(database);
        alerts = new AlertTable(database);
    }

    public static SpendStore in(Path directory) {
        return new SpendStore(directory.resolve("spend-" + LAYOUT + ".db").toString());
    }

    /** A store for one thread, which leaves nothing behind. */
    public static SpendStore temporary() {
        return new SpendStore("");
    }

    public void put(Total total) {
        if (total instanceof Total.Spend spend) {
            put(spend);
        } else if (total instanceof Sampled sampled) {
            new SampleTable(database).put(sampled);
        } else if (total instanceof Total.Records records) {
            database.update(
                    "REPLACE INTO tally VALUES (?, ?, ?, ?)",
                    List.of(
                            records.day().toEpochDay(),
                            records.tally().duplicates(),
                            records.tally().ignored(),
                            records.tally().rejected()));
        } else if (total instanceof Total.Costliest costliest) {
            database.update(
                    "DELETE FROM run WHERE day = ?", List.of(costliest.day().toEpochDay()));
            costliest.runs().forEach(this::put);
        }
    }

    public void put(CostedRun run) {
        database.update(
                "REPLACE INTO run VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                withFigures(
                        run.usage(),
                        run.utcDay().toEpochDay(),
                        run.profile().warehouse(),
                        run.id(),
                        run.finishedAt(),
                        run.day().toEpochDay(),
                        profiles.idOf(run.profile())));
    }

    public void put(Alert alert) {
        alerts.put(alert);
    }

    public void put(FeedStatus status) {
        new FeedTable(database).put(status);
    }

    /** The offset from which a topic is still to be read. */
    public long position(String topic) {
        return database
                .query("SELECT next FROM position WHERE topic = ?", List.of(topic), row -> row.getLong(1))
                .stream()
                .findFirst()
                .orElse(0L);
    }

    public void setPosition(String topic, long next) {
        database.update("REPLACE INTO position VALUES (?, ?)", List.of(topic, next));
    }

    /** Makes all that was put visible at once. */
    public void commit() {
        database.commit();
    }

    /** Answers questions from one committed state. */
    public <T> T read(Function<Spending, T> questions) {
        return committed(reader -> questions.apply(new Spending(reader)));
    }

    /** The committed status of each of these feeds, in their order. */
    public List<FeedStatus> feeds(List<FeedSettings> feeds) {
        return feeds.isEmpty()
                ? List.of()
                : committed(reader -> feeds.stream()
                        .map(FeedSettings::name)
                        .map(new FeedTable(reader)::get)
                        .toList());
    }

    @Override
    public void close() {
        database.close();
    }

    private <T> T committed(Function<Database, T> questions) {
        if (file.isEmpty()) {
            return questions.apply(database);
        }
        try (Database reader = new Database(file)) {
            return questions.apply(reader);
        }
    }

    private void put(Total.Spend spend) {
        long day = spend.cell().day().toEpochDay();
        long profile = profiles.idOf(spend.cell().profile());
        if (spend.usage().equals(Usage.ZERO)) {
            database.update("DELETE FROM spend WHERE day = ? AND profile = ?", List.of(day, profile));
        } else {
            database.update(PUT_SPEND, withFigures(spend.usage(), day, profile));
        }
    }

    private static List<Object> withFigures(Usage usage, Object... first) {
        List<Object> values = new ArrayList<>(List.of(first));
        values.addAll(List.of(
                usage.runs(),
                usage.bytesScanned(),
                usage.bytesBilled(),
                usage.cost().nanos(),
                usage.blocksRead(),
                usage.blocksTotal(),
                usage.workMillis(),
                usage.check().reported(),
                usage.check().modelled()));
        return values;
    }
}
