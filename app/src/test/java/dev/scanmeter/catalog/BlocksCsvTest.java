package dev.scanmeter.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.scanmeter.model.InputException;
import dev.scanmeter.model.Value;
import dev.scanmeter.table.Block;
import dev.scanmeter.table.Layout;
import dev.scanmeter.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksCsvTest {
    private static final String CLEAN = """
            day,block_id,rows,min_store,max_store,bytes_store_id,bytes_state
            2026-10-31,1,10,1,5,100,2000000
            __NULL__,1,20,,,300,400
            """;

    @TempDir
    Path directory;

    @Test
    void shouldReadTypedBlocks() throws IOException {
        Snapshot snapshot = load(CLEAN);

        assertThat(snapshot.columns()).containsExactly("store_id", "state");
        assertThat(snapshot.block(0)).isEqualTo(new Block(Value.NULL, "1", 20, List.of(300L, 400L), Map.of()));
        assertThat(snapshot.block(1))
                .isEqualTo(new Block(
                        new Value.Date(LocalDate.of(2026, 10, 31)),
                        "1",
                        10,
                        List.of(100L, 2_000_000L),
                        Map.of("store_id", new Block.Bounds(Value.of(1), Value.of(5)))));
    }

    @Test
    void shouldReadASpreadsheetsCopyAlike() throws IOException {
        assertThat(load("""
                Blocks of the table

                Partition;Block ID;Rows;Min Store;Max Store;Bytes Store ID;Bytes State;Note
                31.10.2026;1;10;1,0;5;100;2.000.000;
                ;;;;;;;
                __NULL__;1;20;;;300;400;late rows
                Total;;30;;;;2.000.400;
                """)).isEqualTo(load(CLEAN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-10-31 | 01/10/2026 | line 2: day "01/10/2026" is ambiguous
            2026-10-31 | 46326      | line 2: day "46326" looks like a spreadsheet's day number
            2026-10-31 | ''         | line 2: day is empty
            ,100,      | ,-100,     | line 2: bytes_store_id "-100" is negative.
            ,300,400   | ,300       | line 3: the row has 6 cells but the header has 7.
            __NULL__,1,20,,,300,400 | 2026-10-31,1,10,1,5,100,2000000 | line 3: the block repeats the one on line 2.
            min_store  | min_st     | min_st could be a bound of store_id or state.
            min_store  | min_city   | min_city is a bound of no column
            max_store  | other      | needs both min_store_id and max_store_id
            day,       | date,      | the header has neither day nor partition.
            rows       | count      | is not a blocks CSV
            """)
    void shouldNameThePlaceAndCause(String right, String wrong, String message) {
        assertThatThrownBy(() -> load(CLEAN.replace(right, wrong)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("blocks.csv")
                .hasMessageContaining(message);
    }

    private Snapshot load(String csv) throws IOException {
        Path file = Files.writeString(directory.resolve("blocks.csv"), csv);
        return new BlocksCsv("events", file, Layout.parse("day", List.of("store_id"))).load();
    }
}
