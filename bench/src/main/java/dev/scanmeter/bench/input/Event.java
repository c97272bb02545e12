package dev.scanmeter.bench.input;

import java.time.Instant;
import java.time.LocalDate;
import java.util.SplittableRandom;
import java.util.UUID;

/**
 * One run of a tile, before a log has spelled it.
 *
 * @param tile counted through all dashboards, which have ten each
 * @param noise a random number that is not negative, for whatever else varies
 */
public record Event(UUID id, Instant finishedAt, int tile, long noise) {
    static final int TILES = 2_000;

    private static final LocalDate FIRST_PARTITION = LocalDate.of(2026, 8, 1);
    private static final int STORES = 40;

    static Event next(SplittableRandom random, Instant time, int tiles) {
        return new Event(
                new UUID(random.nextLong(), random.nextLong()), time, random.nextInt(tiles), random.nextLong() >>> 1);
    }

    public String dashboard() {
        return "Dashboard " + tile / 10;
    }

    public String tileName() {
        return "Tile " + tile % 10;
    }

    String user() {
        return "bi-" + tile / 100 + "@example.com";
    }

    /** The same text each time that the tile runs. */
    public String sql() {
        return sql(FIRST_PARTITION.plusDays(tile % TILES / STORES), LocalDate.of(2026, 10, 31), 1 + tile % STORES, "");
    }

    /** A viewer's own days, store and threshold, so that hardly two runs have the same literals. */
    String filteredSql() {
        LocalDate first = FIRST_PARTITION.plusDays(noise % 61);
        return sql(
                first,
                first.plusDays(noise / 61 % 31),
                1 + noise / 2000 % STORES,
                " AND amount > " + noise / 100_000 % 1_000_000);
    }

    /** The same text each time, behind a comment that names the tile. */
    String markedSql() {
        return "/* dashboard='" + dashboard() + "',tile='" + tileName() + "' */ " + sql();
    }

    long bytesScanned() {
        return (1 + noise % 4000) << 20;
    }

    /** As Scanmeter's own record. The SQL must be escaped for JSON. */
    public String asRun(String sql) {
        return "{\"run_id\":\"" + id + "\",\"finished_at\":\"" + finishedAt + "\",\"dashboard\":\"" + dashboard()
                + "\",\"tile\":\"" + tileName() + "\",\"user\":\"" + user() + "\",\"sql\":\"" + sql + "\"}";
    }

    private static String sql(LocalDate first, LocalDate last, long store, String more) {
        return "SELECT store_id, event_type, SUM(amount) AS revenue FROM app_events WHERE event_date BETWEEN '" + first
                + "' AND '" + last + "' AND store_id = " + store + more + " GROUP BY 1, 2";
    }
}
