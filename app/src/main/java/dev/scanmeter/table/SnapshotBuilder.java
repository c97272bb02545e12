package dev.scanmeter.table;

import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Value;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Collects blocks one by one, and builds once. Whatever is wrong with them is an {@link InputException}. */
public final class SnapshotBuilder {
    private final List<String> columns;
    private final Layout layout;
    private final List<Cells> partitions = new ArrayList<>();
    private final Map<String, BoundsBuilder> bounds = new HashMap<>();
    private final Map<String, LongArrayList> nulls = new HashMap<>();
    private final Map<String, String> normalNames = new HashMap<>();
    private final StringBuilder ids = new StringBuilder();
    private final IntArrayList idEdges = IntArrayList.of(0);
    private final LongArrayList rows = new LongArrayList();
    private final List<LongArrayList> bytes = new ArrayList<>();
    private long total;
    private Traits traits = Traits.EXACT;

    /** One key's values in order, and the position among them of each added block's. */
    private record Ranked(Layout.Partitioning key, List<Value> values, IntArrayList positions) {
        PartitionIndex index(int[] order) {
            return new PartitionIndex(key, values, new Stretches(order.length, at -> positions.getInt(order[at])));
        }
    }

    SnapshotBuilder(List<String> columns, Layout layout) {
        this.columns = columns.stream().map(Names::normal).toList();
        this.layout = layout;
        if (Set.copyOf(this.columns).size() < columns.size()) {
            throw new InputException("Two columns have the same name among " + String.join(", ", columns) + ".");
        }
        layout.requireAmong(this.columns);
        layout.keys().forEach(key -> partitions.add(new Cells()));
        columns.forEach(column -> bytes.add(new LongArrayList()));
    }

    /** Without this call they are {@link Traits#EXACT}. */
    public SnapshotBuilder traits(Traits traits) {
        this.traits = traits;
        return this;
    }

    public SnapshotBuilder add(Block block) {
        if (block.bytes().size() != columns.size()) {
            throw new InputException("Block " + block.id() + " does not give the bytes of each column.");
        }
        if (block.furtherValues().size() != layout.furtherKeys().size()) {
            throw new InputException("Block " + block.id() + " does not give a value for each partition key.");
        }
        int position = rows.size();
        rows.add(counted(block.rows(), block));
        for (int column = 0; column < columns.size(); column++) {
            bytes.get(column).add(counted(block.bytes().get(column), block));
        }
        for (int key = 0; key < partitions.size(); key++) {
            partitions
                    .get(key)
                    .set(
                            position,
                            key == 0 ? block.partition() : block.furtherValues().get(key - 1));
        }
        idEdges.add(ids.append(block.id()).length());
        block.bounds()
                .forEach((column, range) -> bounds.computeIfAbsent(normal(column), name -> new BoundsBuilder())
                        .set(position, range));
        block.nulls().forEach((column, count) -> {
            LongArrayList counts = nulls.computeIfAbsent(normal(column), name -> new LongArrayList());
            while (counts.size() <= position) {
                counts.add(NullIndex.UNKNOWN);
            }
            counts.set(position, Math.max(count, NullIndex.UNKNOWN));
        });
        return this;
    }

    /** For values made by {@link Value#ofCell}: each column gets the narrowest type that all its values spell. */
    public Snapshot buildInferringTypes() {
        if (!layout.isKey(Layout.TABLE_SUFFIX)) {
            partitions.forEach(Cells::inferType);
        }
        return build(true);
    }

    public Snapshot build() {
        return build(false);
    }

    private Snapshot build(boolean inferringTypes) {
        List<Ranked> keys = IntStream.range(0, partitions.size())
                .mapToObj(at -> ranked(layout.keys().get(at), partitions.get(at)))
                .toList();
        int[] order = IntStream.range(0, rows.size()).toArray();
        IntArrays.mergeSort(order, byPartition(keys));

        Map<String, RangeIndex> ranges = new HashMap<>();
        bounds.forEach((column, builder) ->
                builder.build(column, order, inferringTypes).ifPresent(index -> ranges.put(column, index)));
        Map<String, NullIndex> counts = new HashMap<>();
        nulls.forEach((column, added) -> counts.put(column, nullIndex(added, order)));
        return new Snapshot(
                columns,
                layout,
                traits,
                labels(order),
                runningTotals(rows, order),
                bytes.stream().map(column -> runningTotals(column, order)).toList(),
                new BlockIndex(
                        order.length, keys.stream().map(key -> key.index(order)).toList(), ranges, counts));
    }

    private Ranked ranked(Layout.Partitioning key, Cells cells) {
        cells.convert(value -> Partitions.typed(value, key));
        boolean hasNull = cells.hasNull();
        Cells.Ranking ranking =
                cells.rank("the partition column", value -> hasNull || !value.equals(Value.NULL), Partitions.ORDER);
        int[] positions = new int[rows.size()];
        Arrays.setAll(positions, at -> ranking.places().getInt(cells.number(at)));
        return new Ranked(key, ranking.sorted(), IntArrayList.wrap(positions));
    }

    private static IntComparator byPartition(List<Ranked> keys) {
        return (left, right) -> {
            int order = 0;
            for (int at = 0; order == 0 && at < keys.size(); at++) {
                IntArrayList positions = keys.get(at).positions();
                order = positions.getInt(left) - positions.getInt(right);
            }
            return order;
        };
    }

    private NullIndex nullIndex(LongArrayList counts, int[] order) {
        return new NullIndex(
                order.length,
                at -> order[at] < counts.size() ? counts.getLong(order[at]) : NullIndex.UNKNOWN,
                at -> rows.getLong(order[at]));
    }

    private String normal(String column) {
        return normalNames.computeIfAbsent(column, Names::normal);
    }

    /** Keeping the sum of all figures within a {@code long} keeps every sum of some of them there. */
    private long counted(long figure, Block block) {
        total += figure;
        if (figure < 0 || total < 0) {
            throw new InputException("Block " + block.id() + " has a negative or impossibly large size.");
        }
        return figure;
    }

    private Labels labels(int[] order) {
        StringBuilder sorted = new StringBuilder(ids.length());
        int[] edges = new int[order.length + 1];
        for (int at = 0; at < order.length; at++) {
            sorted.append(ids, idEdges.getInt(order[at]), idEdges.getInt(order[at] + 1));
            edges[at + 1] = sorted.length();
        }
        return new Labels(sorted.toString(), edges);
    }

    private static long[] runningTotals(LongArrayList figures, int[] order) {
        long[] totals = new long[order.length + 1];
        for (int at = 0; at < order.length; at++) {
            totals[at + 1] = totals[at] + figures.getLong(order[at]);
        }
        return totals;
    }
}
