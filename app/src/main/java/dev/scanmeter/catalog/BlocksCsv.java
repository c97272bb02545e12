package dev.scanmeter.catalog;

import com.dynatrace.hash4j.hashing.HashFunnel;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.scanmeter.files.BadValueException;
import dev.scanmeter.files.ByteSource;
import dev.scanmeter.files.CsvRow;
import dev.scanmeter.files.CsvTable;
import dev.scanmeter.model.InputException;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A CSV file with a row for each block. One bad row fails the load, since a missing block makes every cost too low. */
public record BlocksCsv(String name, Path file, Layout layout) implements TableSource {
    @Override
    public List<TableState> states() {
        return List.of(TableState.current(name, this::load));
    }

    @Override
    public Optional<Instant> changedAt() {
        return Optional.of(Instant.ofEpochMilli(file.toFile().lastModified()));
    }

    Snapshot load() {
        try (ByteSource source = ByteSource.open(file)) {
            CsvTable table = CsvTable.find(source, BlockColumns::isHeader)
                    .orElseThrow(
                            () -> new InputException(file + " is not a blocks CSV: expected UTF-8 text whose header"
                                    + " has rows, and bytes_X for each column X."));
            Loader loader = at(file::toString, () -> new Loader(new BlockColumns(table, layout), layout));
            table.forEach(row -> at(() -> table.placeOf(row), () -> loader.add(row)));
            return at(file::toString, loader.builder::buildInferringTypes);
        }
    }

    private static <T> T at(Supplier<String> place, Supplier<T> step) {
        try {
            return step.get();
        } catch (BadValueException e) {
            throw new InputException(place.get() + ": " + e.problem() + ".", e);
        } catch (InputException e) {
            throw new InputException(place.get() + ": " + e.getMessage(), e);
        }
    }

    private static final class Loader {
        private static final HashFunnel<List<String>> CELLS = (cells, sink) -> cells.forEach(sink::putString);

        private final BlockColumns columns;
        private final SnapshotBuilder builder;
        private final Long2LongOpenHashMap lineByContent = new Long2LongOpenHashMap();
        private final long[] sums;

        Loader(BlockColumns columns, Layout layout) {
            this.columns = columns;
            this.builder = Snapshot.builder(columns.names(), layout);
            this.sums = new long[1 + columns.names().size()];
        }

        SnapshotBuilder add(CsvRow row) {
            if (row instanceof CsvRow.Unreadable unreadable) {
                throw new BadValueException(unreadable.problem());
            }
            CsvRow.Cells cells = (CsvRow.Cells) row;
            if (cells.looksLikeTotals() && columns.givesOnly(sums, cells)) {
                return builder;
            }
            if (columns.hasId(cells)) {
                long earlier = lineByContent.put(Hashing.komihash5_0().hashToLong(cells.values(), CELLS), row.line());
                if (earlier != 0) {
                    throw new BadValueException("the block repeats the one on line " + earlier);
                }
            }
            Block block = columns.block(cells);
            sums[0] += block.rows();
            for (int column = 1; column < sums.length; column++) {
                sums[column] += block.bytes().get(column - 1);
            }
            return builder.add(block);
        }
    }
}
