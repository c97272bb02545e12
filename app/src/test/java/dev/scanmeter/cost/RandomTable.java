package dev.scanmeter.cost;

import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Synthetic rows, cut into blocks under a random layout. Values crowd around the edges of hours, days and months. */
final class RandomTable {
    static final List<String> DAYS = List.of(
            "2025-12-31",
            "2026-01-01",
            "2026-02-28",
            "2026-03-01",
            "2026-03-02",
            "2026-03-08",
            "2026-03-09",
            "2026-03-10");
    static final List<String> TIMES = List.of("00:00:00", "00:00:01", "11:00:00", "11:30:00", "12:00:00", "23:59:59");
    static final List<String> TEXTS = List.of("B", "a", "a_", "ab", "abc", "b", "ba", "c", "é");
    static final List<String> LEAVES = List.of("d", "ts", "s", "n", "v", "a.x", "a.y", "items.k", "items.w");

    private static final List<String> KEYS = LEAVES.subList(0, 7);
    private static final List<Partitioner> PARTITIONERS = List.of(
            new Partitioner("", "v", value -> Value.NULL),
            new Partitioner("d", "d", value -> value),
            new Partitioner("s", "s", value -> value),
            new Partitioner("n", "n", value -> value),
            new Partitioner("a.x", "a.x", value -> value),
            new Partitioner(
                    "DATE_TRUNC(d, MONTH)", "d", value -> date(day(value).withDayOfMonth(1))),
            new Partitioner("DATE_TRUNC(d, YEAR)", "d", value -> date(day(value).withDayOfYear(1))),
            new Partitioner("DATE(ts)", "ts", value -> date(day(value))),
            new Partitioner("TIMESTAMP_TRUNC(ts, HOUR)", "ts", RandomTable::hour),
            new Partitioner(
                    "TIMESTAMP_TRUNC(ts, MONTH)",
                    "ts",
                    value -> time(day(value).withDayOfMonth(1).atStartOfDay())),
            new Partitioner(
                    "RANGE_BUCKET(n, GENERATE_ARRAY(-3, 9, 3))",
                    "n",
                    value -> Value.of(Math.floorDiv(Integer.parseInt(value.text()), 3) * 3L)));

    private final Dice dice;
    private final List<String> rows = new ArrayList<>();
    private final Snapshot snapshot;

    private record Partitioner(String expression, String column, UnaryOperator<Value> partition) {
        Value of(Map<String, Value> row) {
            return row.get(column).equals(Value.NULL) ? Value.NULL : partition.apply(row.get(column));
        }
    }

    RandomTable(Dice dice) {
        this.dice = dice;
        Partitioner partitioner = dice.pick(PARTITIONERS);
        List<String> clusterBy = Stream.generate(() -> dice.pick(KEYS))
                .distinct()
                .limit(Math.min(4, dice.below(8)))
                .toList();
        Map<Value, List<Map<String, Value>>> partitions = new LinkedHashMap<>();
        Stream.generate(this::row)
                .limit(40)
                .sorted(Comparator.comparing(
                        row -> clusterBy.stream().map(row::get).toList().toString()))
                .forEach(row -> partitions
                        .computeIfAbsent(partitioner.of(row), any -> new ArrayList<>())
                        .add(row));
        SnapshotBuilder builder = Snapshot.builder(LEAVES, Layout.parse(partitioner.expression(), clusterBy));
        partitions.forEach((partition, all) -> {
            int size = 1 + dice.below(4);
            for (int from = 0; from < all.size(); from += size) {
                builder.add(block(partition, all.subList(from, Math.min(all.size(), from + size))));
            }
        });
        snapshot = builder.build();
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** Makes the table {@code data} in DuckDB, with each row's block. */
    String definition() {
        return "CREATE OR REPLACE TABLE data (block INT, d DATE, ts TIMESTAMP, s TEXT, n INT, v INT, x INT, y TEXT,"
                + " k INT, w INT, size INT); INSERT INTO data VALUES " + String.join(", ", rows);
    }

    private Map<String, Value> row() {
        Map<String, Value> row = new HashMap<>();
        for (String leaf : LEAVES) {
            Value value = switch (leaf) {
                case "d" -> date(LocalDate.parse(dice.pick(DAYS)));
                case "ts" -> time(LocalDateTime.parse(dice.pick(DAYS) + "T" + dice.pick(TIMES)));
                case "s", "a.y" -> new Value.Text(dice.pick(TEXTS));
                default -> Value.of(dice.below(10) - 2);
            };
            row.put(leaf, dice.oneIn(7) ? Value.NULL : value);
        }
        return row;
    }

    private Block block(Value partition, List<Map<String, Value>> content) {
        String id = Integer.toString(rows.size());
        for (Map<String, Value> row : content) {
            List<String> cells =
                    LEAVES.stream().map(row::get).map(RandomTable::literal).toList();
            rows.add("(" + id + ", " + String.join(", ", cells) + ", " + dice.below(3) + ")");
        }
        Map<String, Block.Bounds> bounds = new HashMap<>();
        for (String key : KEYS) {
            List<Value> values = content.stream()
                    .map(row -> row.get(key))
                    .filter(value -> !value.equals(Value.NULL))
                    .sorted(RandomTable::compare)
                    .toList();
            if (!values.isEmpty() && !dice.oneIn(15)) {
                bounds.put(key, new Block.Bounds(values.get(0), values.get(values.size() - 1)));
            }
        }
        List<Long> bytes = IntStream.range(0, LEAVES.size())
                .mapToObj(leaf -> (1L + dice.below(1000)) << 20)
                .toList();
        return new Block(partition, id, content.size(), bytes, Collections.unmodifiableMap(bounds));
    }

    private static int compare(Value left, Value right) {
        return left instanceof Value.Numeric number
                ? number.value().compareTo(((Value.Numeric) right).value())
                : literal(left).replace("'", "").compareTo(literal(right).replace("'", ""));
    }

    private static String literal(Value value) {
        if (value instanceof Value.Timestamp time) {
            return "'" + time.instant().toString().replace("Z", "") + "'";
        }
        return value.equals(Value.NULL) ? "NULL" : "'" + value.text() + "'";
    }

    private static LocalDate day(Value value) {
        return value instanceof Value.Timestamp time
                ? LocalDate.ofInstant(time.instant(), ZoneOffset.UTC)
                : ((Value.Date) value).value();
    }

    private static Value hour(Value value) {
        return new Value.Timestamp(((Value.Timestamp) value).instant().truncatedTo(ChronoUnit.HOURS));
    }

    private static Value date(LocalDate day) {
        return new Value.Date(day);
    }

    private static Value time(LocalDateTime time) {
        return new Value.Timestamp(time.toInstant(ZoneOffset.UTC));
    }
}
