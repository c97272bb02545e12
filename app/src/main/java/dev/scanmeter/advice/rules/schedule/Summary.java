package dev.scanmeter.advice.rules.schedule;

import dev.scanmeter.cost.Engine;
import dev.scanmeter.model.Value;
import dev.scanmeter.sql.Select;
import dev.scanmeter.table.Snapshot;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A rollup as something stored: its size and its DDL. */
record Summary(Rollup rollup, Select select, Engine engine) {
    /** For a column whose bounds do not tell. */
    private static final int ASSUMED_VALUES = 100;

    private static final int BLOCKS_SAMPLED = 64;
    private static final int LONGEST_NAME = 40;
    private static final Pattern MANY_VALUED = Pattern.compile(
            "id$|key$|(^|_)(at|ts|ip)$|time|stamp|email|url|path|name|text|payload|message|amount|price|hash");

    /** Infinite if a key looks as if it had a value of its own in most rows. */
    double rowsADay(Snapshot table) {
        return rollup.keys().stream()
                .mapToDouble(key -> key.byDate() ? 2 : valuesOf(key.column(), table))
                .reduce(1, (product, values) -> product * values);
    }

    private static double valuesOf(String column, Snapshot table) {
        int step = Math.max(1, table.blockCount() / BLOCKS_SAMPLED) | 1;
        DoubleSummaryStatistics ends = IntStream.iterate(0, at -> at < table.blockCount(), at -> at + step)
                .mapToObj(at -> Optional.ofNullable(table.block(at).bounds().get(column)))
                .flatMap(Optional::stream)
                .flatMap(bounds -> Stream.of(bounds.min(), bounds.max()))
                .filter(Value.Numeric.class::isInstance)
                .map(end -> ((Value.Numeric) end).value())
                .mapToDouble(end -> end.scale() > 0 ? Double.POSITIVE_INFINITY : end.doubleValue())
                .summaryStatistics();
        if (ends.getCount() > 0) {
            return Double.isFinite(ends.getMax()) ? ends.getMax() - ends.getMin() + 1 : Double.POSITIVE_INFINITY;
        }
        return MANY_VALUED.matcher(column).find() ? Double.POSITIVE_INFINITY : ASSUMED_VALUES;
    }

    /** Athena has no materialized view that its own SQL can make. */
    boolean isView() {
        return engine != Engine.ATHENA;
    }

    String ddl() {
        Rollup.Key day = rollup.day().written().isEmpty()
                ? new Rollup.Key(
                        rollup.day().column(),
                        quoted(rollup.day().column()),
                        rollup.day().byDate())
                : rollup.day();
        List<Rollup.Key> keys =
                Stream.concat(Stream.of(day), rollup.keys().stream()).toList();
        Set<String> taken = keys.stream().map(Rollup.Key::column).collect(Collectors.toCollection(HashSet::new));
        String dayName = day.byDate() ? fresh(day.column() + "_day", taken) : day.written();
        List<String> columns = new ArrayList<>(List.of(day.byDate() ? day.expression() + " AS " + dayName : dayName));
        rollup.keys()
                .forEach(key -> columns.add(
                        key.expression() + (key.byDate() ? " AS " + fresh(key.column() + "_day", taken) : "")));
        rollup.measures().forEach(measure -> columns.add(measure + " AS " + fresh(measure, taken)));
        return (isView() ? "CREATE MATERIALIZED VIEW " : "CREATE TABLE ")
                + name()
                + (engine == Engine.BIGQUERY ? "\nPARTITION BY " + dayName.substring(dayName.indexOf('.') + 1) : "")
                + " AS\nSELECT " + String.join(", ", columns)
                + "\nFROM " + select.from().text()
                + "\nGROUP BY " + keys.stream().map(Rollup.Key::expression).collect(Collectors.joining(", ")) + ";";
    }

    /** Beside the table, and named for its keys, so that two summaries of one table seldom clash. */
    private String name() {
        String table = select.items().get(0).source().text();
        String keys = rollup.keys().stream().map(key -> "_" + key.column()).collect(Collectors.joining());
        int end = table.endsWith("`") || table.endsWith("\"") ? table.length() - 1 : table.length();
        return table.substring(0, end) + "_" + plain("by_day" + keys) + table.substring(end);
    }

    private String quoted(String column) {
        String quote = engine == Engine.TRINO || engine == Engine.ATHENA || engine == Engine.SNOWFLAKE ? "\"" : "`";
        return column.matches("[a-z_][a-z0-9_]*") ? column : quote + column + quote;
    }

    private static String fresh(String text, Set<String> taken) {
        String stem = text.equals("COUNT(*)") ? "row_count" : plain(text);
        String name = stem;
        for (int number = 2; !taken.add(name) || !name.contains("_"); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    private static String plain(String text) {
        String words = text.toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip()
                .replace(' ', '_');
        return words.substring(0, Math.min(LONGEST_NAME, words.length()));
    }
}
