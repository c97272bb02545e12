package dev.scanmeter.table;

import dev.scanmeter.model.Grain;
import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Transform;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a table's rows are arranged in blocks. Names are in lower case.
 *
 * @param furtherKeys the partition expressions after the first; two may be of one column
 */
public record Layout(Optional<Partitioning> partitioning, List<String> clusterBy, List<Partitioning> furtherKeys) {
    public static final Layout NONE = new Layout(Optional.empty(), List.of());

    /** As the partition column, the text that tells the tables of a wildcard apart. It takes up no bytes. */
    public static final String TABLE_SUFFIX = "_table_suffix";

    static final String INGESTION_DATE = "_partitiondate";
    static final List<String> INGESTION_TIME = List.of("_partitiontime", INGESTION_DATE);

    private static final String NAME = "([\\p{L}\\p{N}_$][\\p{L}\\p{N}_$ .-]*)";
    private static final String INTEGER = "(-?\\d{1,18})";
    private static final Pattern PLAIN = Pattern.compile(NAME);
    private static final Pattern DATE = Pattern.compile("date\\(" + NAME + "\\)");
    private static final Pattern TRUNC =
            Pattern.compile("(date|datetime|timestamp)_trunc\\((?:" + NAME + ",'?(\\w+)'?|'(\\w+)'," + NAME + ")\\)");
    private static final Pattern RANGE = Pattern.compile(
            "range_bucket\\(" + NAME + ",generate_array\\(" + INTEGER + "," + INTEGER + "(?:," + INTEGER + ")?\\)\\)");
    private static final Set<Grain> GRAINS = Set.of(Grain.HOUR, Grain.DAY, Grain.MONTH, Grain.YEAR);

    public Layout {
        clusterBy = List.copyOf(clusterBy);
        furtherKeys = List.copyOf(furtherKeys);
        if (partitioning.isEmpty() && !furtherKeys.isEmpty()) {
            throw new IllegalArgumentException("Further keys need a first one.");
        }
    }

    public Layout(Optional<Partitioning> partitioning, List<String> clusterBy) {
        this(partitioning, clusterBy, List.of());
    }

    /** The layout with these partition expressions, of which there may be none. */
    public static Layout of(List<Partitioning> keys, List<String> clusterBy) {
        return new Layout(
                keys.stream().findFirst(), clusterBy, keys.stream().skip(1).toList());
    }

    /** Every partition expression, the first one first. */
    public List<Partitioning> keys() {
        return Stream.concat(partitioning.stream(), furtherKeys.stream()).toList();
    }

    /**
     * The partition expression.
     *
     * @param ofDates whether the expression shows the column to hold days, with no time of day
     */
    public record Partitioning(String column, Transform transform, boolean ofDates) {
        /** Whether each row's value in the column is its partition's value. */
        public boolean isPlain() {
            return transform.equals(Transform.IDENTITY) || INGESTION_TIME.contains(column);
        }

        /** Whether a query's column is the partition column, which has two names under ingestion time. */
        public boolean isOn(String name) {
            return column.equals(name) || (INGESTION_TIME.contains(column) && INGESTION_TIME.contains(name));
        }

        String text() {
            if (transform instanceof Transform.Truncate truncate) {
                return truncate.toDate()
                        ? "DATE(" + column + ")"
                        : (ofDates ? "DATE" : "TIMESTAMP") + "_TRUNC(" + column + ", " + truncate.grain() + ")";
            }
            if (transform instanceof Transform.Steps steps) {
                return "RANGE_BUCKET(" + column + ", GENERATE_ARRAY(" + steps.start() + ", " + steps.end() + ", "
                        + steps.step() + "))";
            }
            if (transform instanceof Transform.Bucket bucket) {
                return "BUCKET(" + column + ", " + bucket.count() + ")";
            }
            return transform instanceof Transform.Cut cut ? "TRUNCATE(" + column + ", " + cut.width() + ")" : column;
        }
    }

    /**
     * Reads the configuration's two settings.
     *
     * @param partitionBy blank for a table without partitions
     * @throws InputException if either makes no sense
     */
    public static Layout parse(String partitionBy, List<String> clusterBy) {
        List<String> keys = clusterBy.stream().map(Names::normal).toList();
        if (keys.contains("") || Set.copyOf(keys).size() < keys.size()) {
            throw new InputException("cluster_by must name each column once, but is " + clusterBy + ".");
        }
        return new Layout(partitionBy.isBlank() ? Optional.empty() : Optional.of(partitioning(partitionBy)), keys);
    }

    /** Whether the column is a partition column or a clustering column. */
    public boolean isKey(String column) {
        return clusterBy.contains(column) || !keysOn(column).isEmpty();
    }

    /** The partition expressions of a column that a query names. */
    public List<Partitioning> keysOn(String column) {
        if (furtherKeys.isEmpty()) {
            return partitioning.isPresent() && partitioning.get().isOn(column)
                    ? List.of(partitioning.get())
                    : List.of();
        }
        return keys().stream().filter(key -> key.isOn(column)).toList();
    }

    /** The partition expressions for people to read; empty if there are none. */
    public String partitionBy() {
        return keys().stream().map(Partitioning::text).collect(Collectors.joining(", "));
    }

    /** Throws unless each column that it names is stored, or is a plain partition column. */
    void requireAmong(List<String> stored) {
        clusterBy.forEach(column -> require(column, "cluster_by", stored));
        keys().forEach(key -> require(key.column(), "partition_by", stored));
    }

    void require(String column, String setting, List<String> stored) {
        if (!stored.contains(column) && keysOn(column).stream().noneMatch(Partitioning::isPlain)) {
            throw new InputException(
                    setting + " names " + column + ", but the columns are " + String.join(", ", stored) + ".");
        }
    }

    private static Partitioning partitioning(String written) {
        String text = Names.normal(written).replaceAll("\\s*([(),])\\s*", "$1");
        if (PLAIN.matcher(text).matches()) {
            return new Partitioning(text, Transform.IDENTITY, false);
        }
        Matcher date = DATE.matcher(text);
        if (date.matches()) {
            return new Partitioning(date.group(1), Transform.TO_DATE, false);
        }
        Matcher trunc = TRUNC.matcher(text);
        if (trunc.matches()) {
            return truncation(trunc);
        }
        Matcher range = RANGE.matcher(text);
        if (range.matches()) {
            return steps(range);
        }
        throw new InputException("partition_by is \"" + written + "\", but must be a column, DATE(column), "
                + "DATE_TRUNC(column, MONTH), TIMESTAMP_TRUNC(column, HOUR) or "
                + "RANGE_BUCKET(column, GENERATE_ARRAY(start, end, step)).");
    }

    private static Partitioning truncation(Matcher trunc) {
        boolean columnFirst = trunc.group(2) != null;
        String unit = trunc.group(columnFirst ? 3 : 4);
        Grain grain = Grain.named(unit)
                .filter(GRAINS::contains)
                .orElseThrow(() -> new InputException("partition_by truncates to " + unit.toUpperCase(Locale.ROOT)
                        + ", but a partition is an HOUR, a DAY, a MONTH or a YEAR."));
        boolean ofDates = columnFirst && trunc.group(1).equals("date") && grain.compareTo(Grain.DAY) > 0;
        return new Partitioning(trunc.group(columnFirst ? 2 : 5), new Transform.Truncate(grain, false), ofDates);
    }

    private static Partitioning steps(Matcher range) {
        long start = Long.parseLong(range.group(2));
        long end = Long.parseLong(range.group(3));
        long step = range.group(4) == null ? 1 : Long.parseLong(range.group(4));
        if (step <= 0 || end <= start) {
            throw new InputException(
                    "partition_by needs a GENERATE_ARRAY with an end above its start and a step above 0.");
        }
        return new Partitioning(range.group(1), new Transform.Steps(start, end, step), false);
    }
}
