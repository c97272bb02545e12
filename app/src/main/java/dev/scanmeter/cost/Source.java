package dev.scanmeter.cost;

import dev.scanmeter.model.Schema;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Catalog;
import dev.scanmeter.table.History;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Selection;
import dev.scanmeter.table.Snapshot;
import dev.scanmeter.table.SnapshotBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a table's name in a query stands for: one table, or the many that a wildcard matches. */
sealed interface Source {
    static Optional<Source> in(Catalog catalog, String name) {
        return catalog.find(name)
                .<Source>map(One::new)
                .or(() -> Optional.of(catalog.matching(name))
                        .filter(shards -> !shards.isEmpty())
                        .map(shards -> Wildcard.of(name, shards)));
    }

    String name();

    List<History> tables();

    Schema schema(Function<History, Snapshot> snapshots);

    /** The tables that a scan opens, given what it would read of any snapshot. */
    List<History> opened(Function<Snapshot, Selection> blocksRead);

    record One(History table) implements Source {
        @Override
        public String name() {
            return table.name();
        }

        @Override
        public List<History> tables() {
            return List.of(table);
        }

        @Override
        public Schema schema(Function<History, Snapshot> snapshots) {
            return snapshots.apply(table).schema();
        }

        @Override
        public List<History> opened(Function<Snapshot, Selection> blocksRead) {
            return tables();
        }
    }

    /** The suffixes have a block for each table, in the same order, so that filters choose tables as they do blocks. */
    record Wildcard(String name, List<History> tables, Snapshot suffixes) implements Source {
        static Wildcard of(String name, Map<String, History> bySuffix) {
            SnapshotBuilder builder = Snapshot.builder(List.of(), Layout.parse(Layout.TABLE_SUFFIX, List.of()));
            bySuffix.keySet()
                    .forEach(suffix -> builder.add(new Block(new Value.Text(suffix), suffix, 1, List.of(), Map.of())));
            Snapshot suffixes = builder.build();
            List<History> tables = new ArrayList<>();
            for (int position = 0; position < suffixes.blockCount(); position++) {
                tables.add(bySuffix.get(suffixes.block(position).id()));
            }
            return new Wildcard(name, List.copyOf(tables), suffixes);
        }

        /** That of the last table, which for dated suffixes is the newest. */
        @Override
        public Schema schema(Function<History, Snapshot> snapshots) {
            Schema last = snapshots.apply(tables.get(tables.size() - 1)).schema();
            return new Schema(
                    last.columns(),
                    Stream.concat(last.pseudoColumns().stream(), Stream.of(Layout.TABLE_SUFFIX))
                            .toList());
        }

        @Override
        public List<History> opened(Function<Snapshot, Selection> blocksRead) {
            Selection chosen = blocksRead.apply(suffixes);
            List<History> opened = new ArrayList<>();
            for (int range = 0; range < chosen.ranges(); range++) {
                opened.addAll(tables.subList((int) chosen.start(range), (int) chosen.end(range)));
            }
            return opened;
        }
    }
}
