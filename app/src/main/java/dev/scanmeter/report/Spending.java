package dev.scanmeter.report;

import dev.scanmeter.budget.Alert;
import dev.scanmeter.ledger.Tally;
import dev.scanmeter.model.Basis;
import dev.scanmeter.model.Condition;
import dev.scanmeter.model.Days;
import dev.scanmeter.model.Dimension;
import dev.scanmeter.model.Evidence;
import dev.scanmeter.model.Money;
import dev.scanmeter.model.Usage;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The questions that one committed state of the store can answer. */
public final class Spending {
    /** Large figures are added in halves, because SQLite fails where a sum passes 64 bits. */
    private static final String SUMS = "SUM(runs), SUM(scanned >> 32), SUM(scanned & 0xffffffff), SUM(billed >> 32), "
            + "SUM(billed & 0xffffffff), SUM(cost >> 32), SUM(cost & 0xffffffff), SUM(blocks_read), SUM(blocks_total), "
            + "SUM(IIF(by_basis = '" + Basis.UNPRICED.label() + "', runs, 0)), SUM(work), "
            + "SUM(IIF(evidence = '" + Evidence.BYTES_BILLED.name() + "', work, 0))";

    private static final int FIRST_KEY = 13;

    /** A dimension's key on one day. */
    public record DayKey(LocalDate day, String key) {}

    /** A tile, and the dashboard that it is on. */
    public record Tile(String dashboard, String name) {}

    /** One run, as a report lists it. */
    public record ListedRun(
            String id,
            String warehouse,
            Instant finishedAt,
            LocalDate day,
            String dashboard,
            String tile,
            String user,
            Evidence evidence,
            String reason,
            boolean sqlRead,
            List<String> tables,
            Usage usage) {
        public String basis() {
            return evidence.basis().label();
        }

        ListedRun with(Usage figures) {
            return new ListedRun(
                    id, warehouse, finishedAt, day, dashboard, tile, user, evidence, reason, sqlRead, tables, figures);
        }
    }

    /**
     * The bytes of the runs that have both a reported and a modelled figure.
     *
     * @param error the gaps between the two, by day and pattern, so that those of different queries do not cancel out
     */
    public record ModelFit(double reported, double modelled, double error) {}

    private final Database database;

    Spending(Database database) {
        this.database = database;
    }

    public Sum total(Selection selection) {
        return byEvidence(selection).values().stream().reduce(Sum.ZERO, Sum::plus);
    }

    public Map<String, Sum> by(Dimension dimension, Selection selection) {
        List<Object> values = new ArrayList<>();
        return grouped(
                List.of(ProfileTable.keyOf(dimension, values)), values, selection, row -> row.getString(FIRST_KEY));
    }

    public Map<Tile, Sum> byTile(Selection selection) {
        return grouped(
                List.of("by_dashboard", "tile_name"),
                List.of(),
                selection,
                row -> new Tile(row.getString(FIRST_KEY), row.getString(FIRST_KEY + 1)));
    }

    public SortedMap<LocalDate, Sum> byDay(Selection selection) {
        return new TreeMap<>(grouped(List.of("day"), List.of(), selection, row -> day(row, FIRST_KEY)));
    }

    /** Far quicker than {@link #byDay}, since it reads one figure and no profile. */
    Map<LocalDate, Money> costByDay(Selection selection) {
        List<Object> values = new ArrayList<>(List.of(
                selection.days().first().toEpochDay(), selection.days().last().toEpochDay()));
        String sql = "SELECT day, SUM(cost >> 32), SUM(cost & 0xffffffff) FROM spend WHERE day BETWEEN ? AND ?"
                + chosenProfiles("spend", selection, values) + " GROUP BY day";
        return database.query(sql, values, row -> Map.entry(day(row, 1), new Money(joined(row, 2)))).stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** The months that have any spend, latest first. */
    List<YearMonth> months() {
        return latest(MonthSums.TABLE, Integer.MAX_VALUE).stream()
                .map(YearMonth::from)
                .toList();
    }

    /** Changes whenever anything in the store does. */
    public long version() {
        return database.query("SELECT SUM(next) FROM position", List.of(), row -> row.getLong(1))
                .get(0);
    }

    /** The alerts about exactly these runs or some of them, latest first. */
    List<Alert> latestAlerts(Selection selection, int count) {
        return new AlertTable(database).latest(selection, count);
    }

    public Map<DayKey, Sum> byDayAnd(Dimension dimension, Selection selection) {
        List<Object> values = new ArrayList<>();
        List<String> keys = List.of("day", ProfileTable.keyOf(dimension, values));
        return grouped(keys, values, selection, row -> new DayKey(day(row, FIRST_KEY), row.getString(FIRST_KEY + 1)));
    }

    public Map<Evidence, Sum> byEvidence(Selection selection) {
        return grouped(List.of("evidence"), List.of(), selection, row -> Evidence.valueOf(row.getString(FIRST_KEY)));
    }

    public ModelFit modelFit(Selection selection) {
        List<Object> values = new ArrayList<>();
        String sql = "SELECT TOTAL(checked), TOTAL(modelled), TOTAL(ABS(checked - modelled)) "
                + from("spend", selection, values) + " AND (checked > 0 OR modelled > 0)";
        return database.query(sql, values, row -> new ModelFit(row.getDouble(1), row.getDouble(2), row.getDouble(3)))
                .get(0);
    }

    /** How many runs are unpriced for each reason. */
    public Map<String, Sum> byReason(Selection selection) {
        Map<String, Sum> reasons = grouped(List.of("reason"), List.of(), selection, row -> row.getString(FIRST_KEY));
        reasons.values().removeIf(sum -> sum.unpriced() == 0);
        return reasons;
    }

    /** The latest days that have any runs, latest first. */
    public List<LocalDate> latestDays(int count) {
        return latest("spend", count);
    }

    private List<LocalDate> latest(String table, int count) {
        return database.query("""
                WITH RECURSIVE latest(day) AS (
                  SELECT MAX(day) FROM %1$s
                  UNION ALL SELECT (SELECT MAX(day) FROM %1$s WHERE day < latest.day) FROM latest WHERE day NOT NULL
                  LIMIT ?)
                SELECT day FROM latest WHERE day NOT NULL""".formatted(table), List.of(count), row -> day(row, 1));
    }

    /** The runs that the store holds one by one, costliest first. */
    public List<ListedRun> runs(Selection selection) {
        List<Object> values = new ArrayList<>();
        String from = from("run", selection, values);
        return database.query(
                "SELECT * " + from + " ORDER BY cost DESC, finished_at, run_id, home", values, Spending::run);
    }

    /** Duplicates on the given days. A record that held no run has no day of its own, so all of those count. */
    public Tally tally(Days days) {
        return database.query(
                        "SELECT SUM(IIF(day BETWEEN ? AND ?, duplicates, 0)), SUM(ignored), SUM(rejected) FROM tally",
                        List.of(days.first().toEpochDay(), days.last().toEpochDay()),
                        row -> new Tally(row.getLong(1), row.getLong(2), row.getLong(3)))
                .get(0);
    }

    public List<Alert> alerts(Days days) {
        return new AlertTable(database).during(days);
    }

    /** The alerts whose period ends on or after a day, and those whose cause still lasts. */
    public List<Alert> alertsReaching(LocalDate day) {
        return new AlertTable(database).reaching(day);
    }

    Cells cells() {
        return new Cells(database);
    }

    SampleTable samples() {
        return new SampleTable(database);
    }

    private <K> Map<K, Sum> grouped(
            List<String> keys, List<Object> keyValues, Selection selection, Database.RowReader<K> key) {
        List<Object> values = new ArrayList<>(keyValues);
        String table = MonthSums.cover(selection.days()) && !keys.contains("day") ? MonthSums.TABLE : "spend";
        String sql = "SELECT " + SUMS + ", " + String.join(", ", keys) + " " + from(table, selection, values)
                + " GROUP BY " + FIRST_KEY + (keys.size() > 1 ? ", " + (FIRST_KEY + 1) : "");
        Map<K, Sum> sums = new LinkedHashMap<>();
        database.query(sql, values, row -> Map.entry(key.read(row), sum(row)))
                .forEach(entry -> sums.put(entry.getKey(), entry.getValue()));
        return sums;
    }

    /** Conditions on one dimension are alternatives; those on different dimensions must all hold. */
    static String from(String table, Selection selection, List<Object> values) {
        StringBuilder sql = new StringBuilder("FROM " + table + " CROSS JOIN profile ON profile.id = " + table
                + ".profile WHERE day BETWEEN ? AND ?");
        values.addAll(List.of(
                selection.days().first().toEpochDay(), selection.days().last().toEpochDay()));
        return sql.append(chosenProfiles(table, selection, values)).toString();
    }

    /** Each profile is tested once, and not again for each of its days. */
    private static String chosenProfiles(String table, Selection selection, List<Object> values) {
        StringBuilder tests = new StringBuilder();
        for (List<Condition> alternatives : Condition.byDimension(selection.conditions())) {
            tests.append(alternatives.stream()
                    .map(condition -> ProfileTable.test(condition, values))
                    .collect(Collectors.joining(" OR ", " AND (", ")")));
        }
        return tests.isEmpty() ? "" : " AND " + table + ".profile IN (SELECT id FROM profile WHERE TRUE" + tests + ")";
    }

    private static Sum sum(ResultSet row) throws SQLException {
        Usage usage = new Usage(
                row.getLong(1),
                joined(row, 2),
                joined(row, 4),
                new Money(joined(row, 6)),
                row.getLong(8),
                row.getLong(9),
                row.getLong(11),
                Usage.ModelCheck.NONE);
        return new Sum(usage, row.getLong(10), row.getLong(12));
    }

    private static long joined(ResultSet row, int upperHalf) throws SQLException {
        return BigInteger.valueOf(row.getLong(upperHalf))
                .shiftLeft(Integer.SIZE)
                .add(BigInteger.valueOf(row.getLong(upperHalf + 1)))
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    private static LocalDate day(ResultSet row, int column) throws SQLException {
        return LocalDate.ofEpochDay(row.getLong(column));
    }

    private static ListedRun run(ResultSet row) throws SQLException {

        return new ListedRun(
                row.getString("run_id"),
                row.getString("home"),
                Instant.ofEpochMilli(row.getLong("finished_at")),
                LocalDate.ofEpochDay(row.getLong("day")),
                row.getString("by_dashboard"),
                row.getString("tile_name"),
                row.getString("by_user"),
                Evidence.valueOf(row.getString("evidence")),
                row.getString("reason"),
                row.getBoolean("sql_read"),
                ProfileTable.tablesOf(row.getString("tables")),
                new Usage(
                        1,
                        row.getLong("scanned"),
                        row.getLong("billed"),
                        new Money(row.getLong("cost")),
                        row.getLong("blocks_read"),
                        row.getLong("blocks_total"),
                        row.getLong("work"),
                        new Usage.ModelCheck(row.getLong("checked"), row.getLong("modelled"))));
    }
}
