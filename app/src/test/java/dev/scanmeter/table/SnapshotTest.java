package dev.scanmeter.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Predicate;
import dev.scanmeter.model.Predicate.Operator;
import dev.scanmeter.model.Transform;
import dev.scanmeter.model.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k                        | 10 9 __NULL__                   | IN       | 10                  | 10
            k                        | 20261031 20261101               | LESS     | 20261101            | 20261031
            k                        | 20261031 20261101               | LESS     | 202611              | 20261031 20261101
            k                        | 1.5 1.25 2                      | NOT_IN   | 2.0                 | 1.25 1.5
            k                        | 10 09 __NULL__                  | NOT_IN   | 10                  | 09
            k                        | true false                      | IN       | true                | true
            k                        | ab abc b                        | STARTS_WITH     | ab           | ab abc
            k                        | a ab abc b                      | NOT_STARTS_WITH | ab           | a b
            k                        | \uFF5E \uD83D\uDE00             | GREATER  | \uFF5E              | \uD83D\uDE00
            DATE(k)                  | 20260301 20260302 __NULL__      | GREATER  | 2026-03-02 23:59:59 | 20260302
            DATE(k)                  | 2026-03-01 __UNPARTITIONED__    | LESS     | 2026-03-01          | __UNPARTITIONED__
            DATE(k)                  | 2026-03-01 __NULL__             | IS_NULL  |                     | __NULL__
            DATE_TRUNC(k, MONTH)     | 2026-03 2026-04                 | GREATER  | 2026-03-31          | 2026-04
            TIMESTAMP_TRUNC(k, MONTH)| 202603 202604                   | GREATER  | 2026-03-31          | 202603 202604
            DATETIME_TRUNC(k, YEAR)  | 2025 2026                       | IN       | 2026-12-31          | 2026
            TIMESTAMP_TRUNC(k, HOUR) | 2026030109 2026030110           | IN       | 2026-03-01 05:30-05 | 2026030110
            RANGE_BUCKET(k, GENERATE_ARRAY(-10, 15, 10)) | -10 0 10    | LESS     | 0                   | -10
            RANGE_BUCKET(k, GENERATE_ARRAY(-10, 15, 10)) | -10 0 10    | GREATER  | 9                   | 10
            """)
    void shouldKeepThePartitionsThatCouldMatch(
            String partitionBy, String partitions, Operator operator, String constant, String kept) {
        SnapshotBuilder builder = Snapshot.builder(List.of("k"), Layout.parse(partitionBy, List.of()));
        Arrays.stream(partitions.split(" "))
                .forEach(cell -> builder.add(new Block(Value.ofCell(cell), cell, 1, List.of(1L), Map.of())));
        List<Value> values = constant == null ? List.of() : List.of(new Value.Text(constant));

        assertThat(kept(builder.buildInferringTypes(), operator, values)).containsExactly(kept.split(" "));
    }

    @Test
    void shouldPlaceANumberAmongFractionalBounds() {
        Snapshot table = Snapshot.builder(List.of("k"), Layout.parse("", List.of("k")))
                .add(bounded("low", "-0.5", "9.25"))
                .add(bounded("high", "9.75", "10.5"))
                .buildInferringTypes();

        assertThat(kept(table, Operator.GREATER, List.of(Value.of(10)))).containsExactly("high");
        assertThat(kept(table, Operator.AT_MOST, List.of(Value.of(9)))).containsExactly("low");
    }

    @Test
    void shouldKeepBlocksWhoseBoundsAreMissingOrBackwards() {
        Snapshot table = Snapshot.builder(List.of("k"), Layout.parse("", List.of("k")))
                .add(bounded("low", "1", "3"))
                .add(new Block(Value.NULL, "missing", 1, List.of(1L), Map.of()))
                .add(bounded("backwards", "100", "99"))
                .add(bounded("around", "2", "10"))
                .buildInferringTypes();

        assertThat(kept(table, Operator.IN, List.of(Value.of(5)))).containsExactly("missing", "backwards", "around");
        assertThat(kept(table, Operator.IS_NULL, List.of())).hasSize(4);
    }

    @Test
    void shouldRebuildAnEqualSnapshotFromItsBlocks() {
        Snapshot table = Snapshot.builder(List.of("K", "ts"), Layout.parse("DATE(ts)", List.of("k")))
                .add(new Block(Value.ofCell("2026-03-02"), "z", 5, List.of(1L, 2L), bounds("x", "y")))
                .add(new Block(Value.ofCell("__NULL__"), "n", 6, List.of(3L, 4L), Map.of()))
                .add(new Block(Value.ofCell("2026-03-02"), "a", 7, List.of(5L, 6L), bounds("10", "2")))
                .buildInferringTypes();
        SnapshotBuilder copy = Snapshot.builder(table.columns(), table.layout());
        IntStream.range(0, table.blockCount()).mapToObj(table::block).forEach(copy::add);

        assertThat(copy.build()).isEqualTo(table);
        assertThat(IntStream.range(0, 3).mapToObj(at -> table.block(at).id())).containsExactly("n", "z", "a");
        assertThat(List.of(table.rows(), table.bytes())).containsExactly(18L, 21L);
    }

    @Test
    void shouldNameWhatIsWrong() {
        assertThatThrownBy(() -> Snapshot.builder(List.of("k"), Layout.parse("", List.of("shop"))))
                .isInstanceOf(InputException.class)
                .hasMessage("cluster_by names shop, but the columns are k.");
        assertThatThrownBy(() -> Snapshot.builder(List.of("k"), Layout.parse("DATE(k)", List.of()))
                        .add(new Block(Value.ofCell("2026-02-30"), "1", 1, List.of(1L), Map.of()))
                        .buildInferringTypes())
                .hasMessage("The partition \"2026-02-30\" is no value of DATE(k).");
        assertThatThrownBy(() -> Snapshot.builder(List.of("k"), Layout.NONE)
                        .add(new Block(Value.NULL, "7", 1, List.of(-1L), Map.of())))
                .hasMessageContaining("Block 7");
    }

    private static Block bounded(String id, String min, String max) {
        return new Block(Value.NULL, id, 1, List.of(1L), bounds(min, max));
    }

    private static Map<String, Block.Bounds> bounds(String min, String max) {
        return Map.of("k", new Block.Bounds(Value.ofCell(min), Value.ofCell(max)));
    }

    private static List<String> kept(Snapshot table, Operator operator, List<Value> values) {
        Selection blocks = table.index().mightMatch(new Predicate.Test("k", Transform.IDENTITY, operator, values));
        return IntStream.range(0, blocks.ranges())
                .boxed()
                .flatMapToLong(range -> LongStream.range(blocks.start(range), blocks.end(range)))
                .mapToObj(position -> table.block((int) position).id())
                .toList();
    }
}
