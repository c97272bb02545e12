package dev.scanmeter.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.scanmeter.model.Value;
import dev.scanmeter.model.Value.Kind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundsBuilderTest {
    @ParameterizedTest
    @CsvSource({
        "0, 100, true, NUMBER",
        "-5, 100, true, NUMBER",
        "5, 5.0, true, NUMBER",
        "5, 7.5, true, NUMBER",
        "999999999999999999, 9999999999999999999, true, NUMBER",
        "007, 10, true, TEXT",
        "10, a, true, TEXT",
        "10, 9, false, TEXT"
    })
    void shouldTakeDigitsForNumbersOnlyWhereEveryCellIsOne(String min, String max, boolean inferring, Kind kind) {
        BoundsBuilder builder = new BoundsBuilder();
        builder.set(0, new Block.Bounds(Value.ofCell(min), Value.ofCell(max)));

        RangeIndex index = builder.build("id", new int[] {0, 1}, inferring).orElseThrow();

        assertThat(index.bounds(0))
                .contains(new Block.Bounds(
                        kind.parse(min).orElseThrow(), kind.parse(max).orElseThrow()));
        assertThat(index.bounds(1)).isEmpty();
    }
}
