package dev.scanmeter.cli.demo;

import dev.scanmeter.model.Reported;
import dev.scanmeter.model.Run;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A chart on one of the demo's dashboards.
 *
 * @param hours the hours of the day, in UTC, in each of which it is refreshed once
 */
record DemoTile(String dashboard, String team, String name, List<Integer> hours, String template) {
    private static final List<Integer> OPENING_HOURS = List.of(8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19);
    private static final int USERS_IN_TEAM = 4;

    static final List<DemoTile> ALL = List.of(
            new DemoTile(
                    "Store live ops",
                    "ops",
                    "Orders today by store",
                    OPENING_HOURS,
                    "SELECT * FROM app_events WHERE DATE(event_time) = {today}"),
            new DemoTile(
                    "Store live ops",
                    "ops",
                    "Latest 100 events",
                    List.of(7),
                    "SELECT * FROM app_events ORDER BY event_time DESC LIMIT 100"),
            new DemoTile(
                    "Store live ops",
                    "ops",
                    "Store 17 basket sizes",
                    OPENING_HOURS,
                    "SELECT event_type, AVG(amount) AS basket FROM app_events"
                            + " WHERE store_id = 17 AND event_date BETWEEN {week} AND {today} GROUP BY event_type"),
            new DemoTile(
                    "Weekly finance",
                    "finance",
                    "Revenue last 7 days",
                    List.of(6),
                    "SELECT event_date, SUM(amount) AS revenue FROM app_events"
                            + " WHERE event_type = 'order' AND event_date BETWEEN {week} AND {today} GROUP BY event_date"),
            new DemoTile(
                    "Marketing",
                    "marketing",
                    "Active users last 30 days",
                    List.of(9, 11, 14, 16),
                    "SELECT COUNT(DISTINCT user_id) AS active_users FROM app_events"
                            + " WHERE event_type = 'visit' AND event_date BETWEEN {month} AND {today}"),
            new DemoTile(
                    "Marketing",
                    "marketing",
                    "Store 5 visitors by day",
                    List.of(10, 15),
                    "SELECT event_date, COUNT(DISTINCT user_id) AS visitors FROM app_events"
                            + " WHERE store_id = 5 AND event_date <= {today} GROUP BY event_date"));

    /** A run by one of the team, whose filters end on {@code today}. */
    Run run(String id, Instant finishedAt, LocalDate today, Random random) {
        String sql = template.replace("{today}", literal(today))
                .replace("{week}", literal(today.minusDays(6)))
                .replace("{month}", literal(today.minusDays(29)));
        String user = team + "-" + (1 + random.nextInt(USERS_IN_TEAM)) + "@example.com";
        return new Run(
                id,
                "",
                finishedAt.minusSeconds(1L + random.nextInt(20)),
                finishedAt,
                Run.Outcome.OK,
                new Run.Origin(dashboard, name, user, "", "", Map.of("team", team)),
                Run.Statement.of(sql),
                Reported.NOTHING);
    }

    private static String literal(LocalDate day) {
        return "'" + day + "'";
    }
}
